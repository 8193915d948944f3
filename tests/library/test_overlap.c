/* Which tensors of a run may share memory. */
#include "tests/library/support.h"

/* A multiple of the sub-buffer alignment of the devices that are known. */
enum { PAGE = 4096 };

/* Every check is made, and nothing is launched. */
static const tw_run_args checks_only = {.window = &(const tw_box){{0}, {0}}};

static tw_desc row(int64_t length, int64_t stride, int64_t offset)
{
    return laid_out(DENSE(TW_U8, length), &stride, offset);
}

START_TEST(views_side_by_side_share_a_buffer)
{
    cl_mem both = counting_buffer(8);
    assert_invalid(run(copy_plan(row(4, 1, 0), row(4, 1, 3)), both, both), "copy: y overlaps x");
    assert_invalid(run(copy_plan(row(4, 1, 3), row(4, 1, 0)), both, both), "y overlaps x");
    assert_bytes(both, 0, 1, 2, 3, 4, 5, 6, 7);

    assert_ok(run(copy_plan(row(4, 1, 0), row(4, 1, 4)), both, both));
    assert_bytes(both, 0, 1, 2, 3, 0, 1, 2, 3);
    const tw_desc left = laid_out(DENSE(TW_U8, 2, 2), INTS(4, 1), 0);
    assert_ok(run(copy_plan(laid_out(left, left.strides, 2), left), both, both));
    assert_bytes(both, 2, 3, 2, 3, 2, 3, 2, 3);
}
END_TEST

START_TEST(interleaved_views_share_a_buffer)
{
    cl_mem both = counting_buffer(8);
    assert_ok(run(copy_plan(row(4, 2, 0), row(4, 2, 1)), both, both));
    assert_bytes(both, 0, 0, 2, 2, 4, 4, 6, 6);
    assert_invalid(run(copy_plan(row(3, 2, 0), row(3, 2, 2)), both, both), "y overlaps x");
}
END_TEST

START_TEST(long_views_with_unlike_strides_are_told_apart)
{
    enum { LENGTH = 100000 };
    cl_mem both = counting_buffer((size_t)LENGTH * 6);
    const tw_desc even = row(LENGTH, 4, 0);
    assert_ok(run_with(copy_plan(even, row(LENGTH, 6, 1)), both, both, checks_only));
    assert_invalid(run_with(copy_plan(even, row(LENGTH, 6, 2)), both, both, checks_only),
                   "y overlaps x");
}
END_TEST

START_TEST(the_same_bytes_in_another_order_are_not_in_place)
{
    const tw_desc square = DENSE(TW_U8, 3, 3);
    cl_mem both = counting_buffer(9);
    assert_ok(run_with(copy_plan(square, square), both, both, checks_only));
    assert_invalid(run(copy_plan(square, laid_out(square, INTS(1, 3), 0)), both, both),
                   "y overlaps x");
}
END_TEST

START_TEST(sub_buffers_are_placed_in_their_parent)
{
    cl_mem parent = counting_buffer((size_t)3 * PAGE);
    cl_mem low = part_of(parent, 0, (size_t)2 * PAGE), high = part_of(parent, PAGE, PAGE);
    const tw_desc start = row(4, 1, 0);
    assert_ok(run_with(copy_plan(row(4, 1, PAGE - 4), start), low, high, checks_only));
    assert_invalid(run(copy_plan(row(4, 1, PAGE - 3), start), low, high), "y overlaps x");
    assert_invalid(run(copy_plan(start, row(4, 1, PAGE + 3)), high, parent), "y overlaps x");

    /* Only a run in place has to keep its rows whole. */
    const tw_op shift = tw_op_default(TW_SHIFT);
    tw_desc same = row(4, 1, PAGE);
    assert_invalid(run_with(plan_for(&shift, NULL, &start, &same), high, low, checks_only),
                   "in place");
}
END_TEST

static tw_status check_gradients(int64_t gy_at, int64_t magnitude_at, int64_t phase_byte)
{
    const tw_op op = tw_op_default(TW_MAGNITUDE_PHASE);
    const tw_desc gx = DENSE(TW_S16, 4), gy = laid_out(gx, gx.strides, gy_at);
    tw_desc magnitude = laid_out(gx, gx.strides, magnitude_at), phase = row(4, 1, phase_byte);
    tw_plan *plan = NULL;
    assert_ok(
        tw_configure(test_context(), &op, IN(&gx, &gy), OUT(&magnitude, &phase), &plan, &error));
    cl_mem all = counting_buffer(64);
    const cl_mem two[] = {all, all};
    const tw_run_args args = {sizeof args, two, two, .window = checks_only.window};
    const tw_status status = tw_run(plan, &args, &error);
    tw_plan_release(plan);
    return status;
}

START_TEST(inputs_may_overlap_each_other_but_outputs_may_not)
{
    assert_ok(check_gradients(1, 8, 24));
    assert_ok(check_gradients(4, 4, 16));
    assert_invalid(check_gradients(1, 8, 23), "phase overlaps magnitude");
    assert_invalid(check_gradients(4, 8, 15), "phase overlaps gy");
    assert_invalid(check_gradients(1, 0, 24), "magnitude overlaps gy");
}
END_TEST

static int64_t random_below(int64_t limit)
{
    static uint64_t state = 1;
    state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (int64_t)(state >> 33) % limit;
}

static tw_desc random_view(tw_dtype dtype, const int64_t shape[3])
{
    tw_desc desc = tw_desc_dense(dtype, 3, shape);
    for (int axis = 0; axis < 3; axis++)
        desc.strides[axis] = random_below(16);
    desc.offset = random_below(24);
    return desc;
}

/* Marks each byte of the view, and tells whether one was marked before. */
static bool mark(const tw_desc *desc, int64_t item, bool marks[PAGE])
{
    bool met = false;
    for (int64_t i = 0; i < desc->shape[0] * desc->shape[1] * desc->shape[2]; i++) {
        int64_t element = desc->offset, rest = i;
        for (int axis = 0; axis < 3; rest /= desc->shape[axis++])
            element += rest % desc->shape[axis] * desc->strides[axis];
        for (int64_t byte = element * item; byte < (element + 1) * item; byte++) {
            met |= marks[byte];
            marks[byte] = true;
        }
    }
    return met;
}

/* The element sizes differ, so that no pair is in place. */
START_TEST(a_run_is_refused_just_when_marking_bytes_finds_an_overlap)
{
    const tw_op op = tw_op_default(TW_QUANTIZE);
    const tw_plan_options options = {sizeof options, .variant = "portable"};
    cl_mem both = counting_buffer(PAGE);
    int apart = 0, overlapping = 0;
    for (int trial = 0; trial < 4000; trial++) {
        int64_t shape[3];
        for (int axis = 0; axis < 3; axis++)
            shape[axis] = 1 + random_below(3);
        const tw_desc x = random_view(TW_F32, shape);
        tw_desc y = random_view(TW_QU16, shape);
        tw_plan *plan = NULL;
        if (tw_configure_with(test_context(), &op, IN(&x), OUT(&y), &options, &plan, &error)) {
            assert_contains(error.message, "do not keep its elements apart");
            continue;
        }
        bool alone[PAGE] = {0}, marks[PAGE] = {0};
        ck_assert_msg(!mark(&y, 2, alone), "trial %d: y overlaps itself", trial);
        mark(&x, 4, marks);
        const bool met = mark(&y, 2, marks);
        ck_assert_msg(run_with(plan, both, both, checks_only) == (met ? TW_INVALID : TW_OK),
                      "trial %d: the views %s", trial, met ? "overlap" : "are apart");
        overlapping += met;
        apart += !met;
        tw_plan_release(plan);
    }
    ck_assert_int_gt(apart, 500);
    ck_assert_int_gt(overlapping, 500);
}
END_TEST

SUITE("overlap", views_side_by_side_share_a_buffer, interleaved_views_share_a_buffer,
      long_views_with_unlike_strides_are_told_apart,
      the_same_bytes_in_another_order_are_not_in_place, sub_buffers_are_placed_in_their_parent,
      inputs_may_overlap_each_other_but_outputs_may_not,
      a_run_is_refused_just_when_marking_bytes_finds_an_overlap)
