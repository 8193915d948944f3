/* What a plan asks of its arguments and buffers. */
#include "tests/library/support.h"

static tw_plan *copy_of_four(void)
{
    return copy_plan(DENSE(TW_U8, 4), tw_desc_unset());
}

START_TEST(a_buffer_one_byte_short_is_refused)
{
    const tw_desc desc = laid_out(DENSE(TW_U8, 2, 2), INTS(3, 1), 1);
    tw_plan *plan = copy_plan(desc, desc);
    cl_mem y = filled_buffer(9, 6);
    assert_invalid(run(plan, counting_buffer(5), y), "copy: x needs 6 bytes; its buffer has 5");
    assert_invalid(run(plan, counting_buffer(6), part_of(y, 0, 5)), "y needs 6 bytes");
    assert_bytes(y, 9, 9, 9, 9, 9, 9);
    assert_ok(run(plan, counting_buffer(6), y));
    assert_bytes(y, 9, 1, 2, 9, 4, 5);
}
END_TEST

START_TEST(a_buffer_must_allow_its_use)
{
    tw_plan *plan = copy_of_four();
    cl_mem readable = buffer_with(CL_MEM_READ_ONLY, BYTES(1, 2, 3, 4), 4);
    cl_mem writable = buffer_with(CL_MEM_WRITE_ONLY, BYTES(0, 0, 0, 0), 4);
    cl_mem either = counting_buffer(4);
    assert_invalid(run(plan, either, readable), "the buffer of y is read-only");
    assert_invalid(run(plan, either, part_of(readable, 0, 4)), "the buffer of y is read-only");
    assert_invalid(run(plan, writable, either), "the buffer of x is write-only");
    assert_ok(run(plan, readable, writable));
    assert_bytes(writable, 1, 2, 3, 4);
}
END_TEST

START_TEST(missing_arguments_of_a_run_are_refused)
{
    tw_plan *plan = copy_of_four();
    cl_mem buffer = counting_buffer(4);
    tw_run_args args = {sizeof args, .outputs = &buffer};
    assert_invalid(run(plan, NULL, buffer), "the buffer of x is NULL");
    assert_invalid(run(plan, buffer, NULL), "the buffer of y is NULL");
    assert_invalid(tw_run(plan, &args, &error), "the buffer of x is NULL");
    assert_invalid(tw_run(NULL, &args, &error), "plan is NULL");
    assert_invalid(tw_run(plan, NULL, &error), "args is NULL");
    ck_assert_int_eq(tw_run(plan, &args, NULL), TW_INVALID);
}
END_TEST

START_TEST(a_struct_of_an_unknown_size_is_refused)
{
    const tw_op op = tw_op_default(TW_COPY);
    tw_desc x = DENSE(TW_U8, 0);
    tw_plan *plan = copy_plan(x, x);
    tw_context *context = NULL;
    assert_invalid(tw_run(plan, &(tw_run_args){0}, &error), "tw_run_args.size is 0");
    assert_invalid(tw_run(plan, &(tw_run_args){.size = sizeof(tw_run_args) - 1}, &error),
                   "set it to sizeof(tw_run_args)");
    assert_invalid(tw_context_open(NULL, &(tw_context_options){.size = 999}, &context, &error),
                   "tw_context_options.size is 999");
    assert_invalid(tw_configure_with(test_context(), &op, IN(&x), OUT(&x), &(tw_plan_options){0},
                                     &plan, &error),
                   "tw_plan_options.size is 0");
}
END_TEST

START_TEST(a_failed_configure_changes_nothing)
{
    const tw_op op = tw_op_default(TW_COPY);
    const tw_desc x = DENSE(TW_U8, 4);
    tw_desc y = tw_desc_unset();
    tw_plan *const earlier = copy_plan(DENSE(TW_U8, 0), y), *plan = earlier;
    const tw_plan_options options = {sizeof options, .variant = "fastest"};
    assert_invalid(tw_configure(NULL, &op, IN(&x), OUT(&y), &plan, &error), "context is NULL");
    assert_invalid(tw_configure(test_context(), &op, IN(&x), OUT(&y), NULL, &error),
                   "plan is NULL");
    assert_invalid(tw_configure_with(test_context(), &op, IN(&x), OUT(&y), &options, &plan, &error),
                   "no variant \"fastest\"");
    ck_assert(plan == earlier && y.rank == TW_RANK_UNSET && y.dtype == TW_DTYPE_UNSET);
}
END_TEST

START_TEST(a_tensor_past_the_devices_memory_is_valid_but_unsupported)
{
    const tw_op op = tw_op_default(TW_QUANTIZE_MINMAX);
    const tw_desc x = laid_out(DENSE(TW_F32, INT64_C(1) << 61, 1, 1, 1), INTS(0, 0, 0, 0), 0);
    tw_desc y = tw_desc_unset();
    tw_plan *plan = NULL;
    assert_ok(tw_validate(&op, IN(&x), OUT(&y), &error));
    assert_fails(tw_configure(test_context(), &op, IN(&x), OUT(&y), &plan, &error), TW_UNSUPPORTED,
                 "y needs 2305843009213693952 bytes; the device's memory has");
}
END_TEST

/* The output is the start of a larger buffer, where a write past its end shows. */
START_TEST(no_variant_needs_room_around_a_tensor)
{
    static const int64_t lengths[] = {1, 15, 16, 17, 127, 200};
    enum { GUARDED = 256 };
    const tw_op op = tw_op_default(TW_COPY);
    for (int v = 0; tw_op_variant(TW_COPY, v); v++)
        for (int i = 0; i < COUNT(lengths); i++) {
            const size_t length = (size_t)lengths[i];
            tw_desc desc = DENSE(TW_U8, lengths[i]);
            tw_plan *plan = plan_for(&op, tw_op_variant(TW_COPY, v), &desc, &desc);
            ck_assert_str_eq(tw_plan_variant(plan), tw_op_variant(TW_COPY, v));
            cl_mem guarded = filled_buffer(POISON, GUARDED);
            assert_ok(run(plan, counting_buffer(length), part_of(guarded, 0, length)));
            const uint8_t *got = contents(guarded);
            for (size_t at = 0; at < GUARDED; at++)
                ck_assert_uint_eq(got[at], at < length ? at : POISON);
        }
}
END_TEST

START_TEST(an_input_with_a_stride_of_zero_repeats)
{
    const tw_desc y_desc = DENSE(TW_U8, 2, 3);
    cl_mem y = filled_buffer(POISON, 6);
    assert_ok(run(copy_plan(laid_out(y_desc, INTS(0, 1), 0), y_desc), counting_buffer(3), y));
    assert_bytes(y, 0, 1, 2, 0, 1, 2);
    assert_ok(run(copy_plan(laid_out(y_desc, INTS(1, 0), 1), y_desc), counting_buffer(3), y));
    assert_bytes(y, 1, 1, 1, 2, 2, 2);

    enum { LONG_ROW = 100 };
    const tw_desc row = DENSE(TW_U8, LONG_ROW);
    uint8_t sevens[LONG_ROW];
    memset(sevens, 7, sizeof sevens);
    y = filled_buffer(POISON, LONG_ROW);
    assert_ok(run(copy_plan(laid_out(row, INTS(0), 0), row), filled_buffer(7, 1), y));
    assert_same(contents(y), sevens, LONG_ROW);
}
END_TEST

START_TEST(contiguous_axes_take_one_launch)
{
    tw_plan *plan = copy_plan(DENSE(TW_U8, 2, 1, 2, 1, 2, 1, 1, 1), tw_desc_unset());
    ck_assert_int_eq(launch_count(plan), 0);
    cl_mem y = filled_buffer(POISON, 8);
    assert_ok(run(plan, counting_buffer(8), y));
    assert_bytes(y, 0, 1, 2, 3, 4, 5, 6, 7);
    ck_assert_int_eq(launch_count(plan), 1);
    const tw_launch_info *launch = tw_plan_launch(plan, 0);
    assert_contains(launch->source, launch->kernel);
    assert_contains(launch->build_options, "-cl-std=CL1.2");
}
END_TEST

START_TEST(empty_tensors_need_no_buffers)
{
    tw_plan *plan = copy_plan(DENSE(TW_F32, 3, 0), tw_desc_unset());
    cl_event done = NULL;
    assert_ok(tw_run(plan, &(tw_run_args){sizeof(tw_run_args), .event = &done}, &error));
    ck_assert_int_eq(launch_count(plan), 0);
    assert_cl(clWaitForEvents(1, &done));
    assert_cl(clReleaseEvent(done));
}
END_TEST

START_TEST(an_empty_input_can_still_give_an_output)
{
    const tw_op op = tw_op_default(TW_MINMAX);
    const tw_desc x = DENSE(TW_F32, 2, 3, 0, 5);
    tw_desc range = tw_desc_unset();
    cl_mem ranges = filled_buffer(POISON, 4 * sizeof(float));
    assert_ok(run(plan_for(&op, NULL, &x, &range), NULL, ranges));
    const float *got = contents(ranges);
    for (int i = 0; i < 4; i++)
        ck_assert_float_eq(got[i], 0);
}
END_TEST

SUITE("buffers", a_buffer_one_byte_short_is_refused, a_buffer_must_allow_its_use,
      missing_arguments_of_a_run_are_refused, a_struct_of_an_unknown_size_is_refused,
      a_failed_configure_changes_nothing, a_tensor_past_the_devices_memory_is_valid_but_unsupported,
      no_variant_needs_room_around_a_tensor, an_input_with_a_stride_of_zero_repeats,
      contiguous_axes_take_one_launch, empty_tensors_need_no_buffers,
      an_empty_input_can_still_give_an_output)
