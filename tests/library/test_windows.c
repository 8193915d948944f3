/* Windows, and runs in place. */
#include "tests/library/support.h"

enum { P = POISON };

static tw_plan *shift_plan(int64_t by, tw_desc desc)
{
    tw_op op = tw_op_default(TW_SHIFT);
    op.shift.by = by;
    return plan_for(&op, NULL, &desc, &desc);
}

static tw_status run_window(tw_plan *plan, cl_mem x, cl_mem y, tw_box window)
{
    return run_with(plan, x, y, (tw_run_args){.window = &window});
}

START_TEST(each_window_adds_just_its_own_elements)
{
    tw_plan *plan = shift_plan(1, DENSE(TW_U8, 2, 4));
    cl_mem x = buffer_of(BYTES(1, 2, 3, 4, 5, 6, 7, 8), 8), y = filled_buffer(P, 8);
    assert_ok(run_window(plan, x, y, (tw_box){{1, 1}, {2, 3}}));
    assert_bytes(y, P, P, P, P, P, 5, 6, P);
    assert_ok(run_window(plan, x, y, (tw_box){{0, 3}, {2, 4}}));
    assert_bytes(y, P, P, P, 3, P, 5, 6, 7);
    assert_ok(run_window(plan, x, y, (tw_box){{0, 0}, {1, 3}}));
    assert_ok(run_window(plan, x, y, (tw_box){{1, 0}, {2, 1}}));
    assert_bytes(y, 0, 1, 2, 3, 0, 5, 6, 7);
}
END_TEST

START_TEST(windows_that_cut_through_vectors_tile_the_output)
{
    enum { ROWS = 3, COLUMNS = 70 };
    static const int64_t cuts[] = {0, 1, 18, 53, COLUMNS};
    tw_plan *plan = copy_plan(DENSE(TW_U8, ROWS, COLUMNS), tw_desc_unset());
    cl_mem x = counting_buffer((size_t)ROWS * COLUMNS),
           y = filled_buffer(P, (size_t)ROWS * COLUMNS);
    for (int cut = 1; cut < COUNT(cuts); cut++) {
        assert_ok(run_window(plan, x, y, (tw_box){{0, cuts[cut - 1]}, {ROWS, cuts[cut]}}));
        const uint8_t *got = contents(y);
        for (int i = 0; i < ROWS * COLUMNS; i++)
            ck_assert_int_eq(got[i], i % COLUMNS < cuts[cut] ? i : P);
    }
}
END_TEST

START_TEST(a_window_still_sees_its_whole_batch)
{
    const tw_op op = tw_op_default(TW_QUANTIZE_MINMAX);
    const tw_desc x_desc = DENSE(TW_F32, 1, 1, 4);
    tw_desc y_desc = tw_desc_unset();
    const float values[] = {-1, 0, 0.5F, 1};
    cl_mem x = buffer_of(values, sizeof values), y = filled_buffer(P, 4);
    assert_ok(
        run_window(plan_for(&op, NULL, &x_desc, &y_desc), x, y, (tw_box){{0, 0, 1}, {1, 1, 3}}));
    assert_bytes(y, P, 128, 192, P);
}
END_TEST

START_TEST(a_window_lies_within_the_output)
{
    tw_plan *plan = copy_plan(DENSE(TW_U8, 2, 2), tw_desc_unset());
    cl_mem x = counting_buffer(4), y = filled_buffer(P, 4);
    assert_invalid(run_window(plan, x, y, (tw_box){{0, 1}, {2, 3}}),
                   "the window is 1:3 on axis 1, where y has the range 0:2");
    assert_invalid(run_window(plan, x, y, (tw_box){{-1, 0}, {1, 2}}), "-1:1 on axis 0");
    assert_invalid(run_window(plan, x, y, (tw_box){{2, 0}, {1, 2}}), "2:1 on axis 0");
    assert_ok(run_window(plan, x, y, (tw_box){{0, 2}, {2, 2}}));
    ck_assert_int_eq(launch_count(plan), 0);
    assert_bytes(y, P, P, P, P);
}
END_TEST

START_TEST(in_place_an_operator_that_reads_rows_keeps_them_whole)
{
    const tw_desc desc = DENSE(TW_U8, 1, 2, 3);
    tw_plan *plan = shift_plan(1, desc);
    ck_assert_uint_eq(tw_plan_split_axes(plan, false), 7);
    ck_assert_uint_eq(tw_plan_split_axes(plan, true), 3);
    ck_assert_uint_eq(tw_plan_split_axes(copy_plan(desc, desc), true), 7);

    cl_mem both = buffer_of(BYTES(1, 2, 3, 4, 5, 6), 6);
    assert_invalid(run_window(plan, both, both, (tw_box){{0, 0, 1}, {1, 2, 3}}),
                   "1:3 on axis 2, which a run in place needs whole (0:3)");
    assert_ok(run_window(plan, both, both, (tw_box){{0, 1, 0}, {1, 2, 3}}));
    assert_bytes(both, 1, 2, 3, 0, 4, 5);
}
END_TEST

START_TEST(a_shift_by_zero_launches_nothing_in_place)
{
    tw_plan *plan = shift_plan(0, DENSE(TW_U8, 3));
    cl_mem x = counting_buffer(3), y = filled_buffer(P, 3);
    assert_ok(run(plan, x, y));
    ck_assert_int_eq(launch_count(plan), 1);
    assert_ok(run(plan, y, y));
    ck_assert_int_eq(launch_count(plan), 0);
    assert_bytes(y, 0, 1, 2);
}
END_TEST

START_TEST(a_long_row_shifts_in_place)
{
    enum { LENGTH = 300007, BY = 3 };
    cl_mem both = counting_buffer(LENGTH);
    assert_ok(run(shift_plan(BY, DENSE(TW_U8, LENGTH)), both, both));
    const uint8_t *got = contents(both);
    int right = 0;
    while (right < LENGTH && got[right] == (right < BY ? 0 : (right - BY) % 256))
        right++;
    ck_assert_int_eq(right, LENGTH);
}
END_TEST

START_TEST(rows_move_past_their_left_padding)
{
    tw_desc rows = DENSE(TW_U8, 2, 3);
    int64_t bytes = 0;
    assert_ok(tw_desc_pad(&rows, INTS(0, 2), INTS(0, 1), &bytes, &error));
    cl_mem both = buffer_of(BYTES(1, 2, 3, P, P, P, 4, 5, 6, P, P, P), (size_t)bytes);
    assert_ok(tw_desc_take_left_padding(&rows, 2, &error));
    assert_ok(run(shift_plan(2, rows), both, both));
    assert_bytes(both, 0, 0, 1, 2, 3, P, 0, 0, 4, 5, 6, P);
}
END_TEST

START_TEST(the_output_may_overwrite_the_second_input)
{
    const tw_op op = tw_op_default(TW_GREATER);
    const tw_desc a = DENSE(TW_U8, 2, 1);
    tw_desc b = DENSE(TW_U8, 2, 2);
    tw_plan *plan = NULL;
    assert_ok(tw_configure(test_context(), &op, IN(&a, &b), OUT(&b), &plan, &error));
    const cl_mem inputs[] = {buffer_of(BYTES(2, 5), 2), buffer_of(BYTES(1, 3, 6, 4), 4)};
    const tw_run_args args = {sizeof args, inputs, .outputs = &inputs[1]};
    assert_ok(tw_run(plan, &args, &error));
    assert_bytes(inputs[1], 255, 0, 0, 255);
    tw_plan_release(plan);
}
END_TEST

SUITE("windows", each_window_adds_just_its_own_elements,
      windows_that_cut_through_vectors_tile_the_output, a_window_still_sees_its_whole_batch,
      a_window_lies_within_the_output, in_place_an_operator_that_reads_rows_keeps_them_whole,
      a_shift_by_zero_launches_nothing_in_place, a_long_row_shifts_in_place,
      rows_move_past_their_left_padding, the_output_may_overwrite_the_second_input)
