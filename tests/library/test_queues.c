/* The caller's queues, events and scratch memory, on plans with several launches. */
#include <math.h>
#include <unistd.h>

#include "tests/library/support.h"

enum { LENGTH = 1 << 19, PAUSE_MICROSECONDS = 100000 };

/* -1, -1, 1, 1 over and over, but with -3 and 5 at the very end. */
static float *row_with_late_extremes(void)
{
    static float row[LENGTH];
    for (int i = 0; i < LENGTH; i++)
        row[i] = i % 4 < 2 ? -1 : 1;
    row[LENGTH - 2] = -3;
    row[LENGTH - 1] = 5;
    return row;
}

static tw_plan *row_plan(tw_opcode code)
{
    const tw_op op = tw_op_default(code);
    const tw_desc x = DENSE(TW_F32, 1, 1, LENGTH);
    tw_desc y = tw_desc_unset();
    return plan_for(&op, NULL, &x, &y);
}

/* The range is -3 to 5, so a unit is 32 steps. */
static void check_quantized(const uint8_t *got)
{
    int right = 0;
    while (right < LENGTH && got[right] == (right % 4 < 2 ? 64 : 128))
        right++;
    ck_assert_int_eq(right, LENGTH - 2);
    assert_same(got + right, BYTES(0, 255), 2);
}

/* The mean is 0, and the squares sum to LENGTH - 2 + 9 + 25. */
static void check_normalized(const float *got)
{
    const float *x = row_with_late_extremes();
    const double deviation = sqrt((LENGTH + 32.0) / LENGTH);
    int right = 0;
    while (right < LENGTH && fabs(got[right] - x[right] / deviation) < 1e-5)
        right++;
    ck_assert_int_eq(right, LENGTH);
}

static cl_command_queue new_queue(cl_context cl, cl_command_queue_properties properties)
{
    cl_int code = CL_SUCCESS;
    cl_command_queue queue = clCreateCommandQueue(cl, test_device(), properties, &code);
    assert_cl(code);
    return queue;
}

static bool is_complete(cl_event event)
{
    cl_int status = CL_QUEUED;
    assert_cl(
        clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    return status == CL_COMPLETE;
}

/* Enqueues on an out-of-order queue behind a user event, and only then gives x its values. A launch
 * that jumped the wait list, or the launch before it, would work on zeros. The output is read on
 * another queue, so that nothing but the event stands for the run's end. */
static const void *run_behind_a_gate(tw_plan *plan)
{
    cl_context cl = tw_context_cl(test_context());
    cl_command_queue queue = new_queue(cl, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    const size_t bytes = LENGTH * sizeof(float);
    cl_mem x = filled_buffer(0, bytes), y = filled_buffer(POISON, bytes);
    /* Some drivers compile at the first launch, which would outlast the pause. */
    assert_ok(run(plan, x, y));

    cl_event gate = clCreateUserEvent(cl, NULL), done = NULL;
    const tw_run_args args = {.queue = queue, .wait_count = 1, .wait_list = &gate, .event = &done};
    assert_ok(run_with(plan, x, y, args));
    ck_assert_int_gt(launch_count(plan), 1);
    assert_cl(clFlush(queue));
    usleep(PAUSE_MICROSECONDS);
    ck_assert(!is_complete(done));
    assert_cl(clEnqueueWriteBuffer(tw_context_queue(test_context()), x, CL_TRUE, 0, bytes,
                                   row_with_late_extremes(), 0, NULL, NULL));
    assert_cl(clSetUserEventStatus(gate, CL_COMPLETE));
    assert_cl(clWaitForEvents(1, &done));
    const void *result = contents(y);
    clReleaseEvent(gate);
    clReleaseEvent(done);
    clReleaseCommandQueue(queue);
    return result;
}

START_TEST(two_steps_keep_their_order_on_an_out_of_order_queue)
{
    check_quantized(run_behind_a_gate(row_plan(TW_QUANTIZE_MINMAX)));
}
END_TEST

START_TEST(a_split_row_keeps_its_order_on_an_out_of_order_queue)
{
    check_normalized(run_behind_a_gate(row_plan(TW_MEAN_STDDEV_NORM)));
}
END_TEST

START_TEST(a_run_with_no_launch_still_passes_its_wait_list_on)
{
    cl_context cl = tw_context_cl(test_context());
    cl_command_queue queue = new_queue(cl, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    cl_event gate = clCreateUserEvent(cl, NULL), done = NULL;
    const tw_run_args args = {.queue = queue, .wait_count = 1, .wait_list = &gate, .event = &done};
    assert_ok(run_with(copy_plan(DENSE(TW_U8, 0), tw_desc_unset()), NULL, NULL, args));
    assert_cl(clFlush(queue));
    usleep(PAUSE_MICROSECONDS);
    ck_assert(!is_complete(done));
    assert_cl(clSetUserEventStatus(gate, CL_COMPLETE));
    assert_cl(clWaitForEvents(1, &done));
    clReleaseEvent(gate);
    clReleaseEvent(done);
    clReleaseCommandQueue(queue);
}
END_TEST

START_TEST(a_malformed_wait_list_is_refused)
{
    tw_plan *plan = copy_plan(DENSE(TW_U8, 0), tw_desc_unset());
    cl_event none = NULL, done = NULL;
    assert_invalid(run_with(plan, NULL, NULL, (tw_run_args){.wait_count = 2}),
                   "wait_count is 2, but wait_list is NULL");
    assert_invalid(run_with(plan, NULL, NULL, (tw_run_args){.wait_list = &none}),
                   "wait_count is 0");
    const tw_run_args args = {.wait_count = 1, .wait_list = &none, .event = &done};
    assert_invalid(run_with(plan, NULL, NULL, args), "wait_list[0] is NULL");
    ck_assert_ptr_null(done);
}
END_TEST

START_TEST(objects_of_another_opencl_context_are_refused)
{
    cl_device_id device = test_device();
    cl_context other = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = new_queue(other, 0);
    cl_mem foreign = clCreateBuffer(other, CL_MEM_READ_WRITE, 4, NULL, NULL);
    cl_event event = clCreateUserEvent(other, NULL);
    assert_cl(clSetUserEventStatus(event, CL_COMPLETE));

    tw_plan *plan = copy_plan(DENSE(TW_U8, 4), tw_desc_unset());
    cl_mem x = counting_buffer(4), y = counting_buffer(4);
    assert_invalid(run(plan, x, foreign), "the buffer of y belongs to another");
    assert_invalid(run_with(plan, x, y, (tw_run_args){.queue = queue}), "queue belongs to another");
    assert_invalid(run_with(plan, x, y, (tw_run_args){.wait_count = 1, .wait_list = &event}),
                   "wait_list[0] belongs to another");
    clReleaseEvent(event);
    clReleaseMemObject(foreign);
    clReleaseCommandQueue(queue);
    clReleaseContext(other);
}
END_TEST

START_TEST(a_plans_own_scratch_carries_nothing_from_run_to_run)
{
    tw_plan *plan = row_plan(TW_QUANTIZE_MINMAX);
    float *row = row_with_late_extremes();
    cl_mem y = filled_buffer(POISON, LENGTH), x = buffer_of(row, LENGTH * sizeof *row);
    row[0] = -1000;
    row[1] = 1000;
    assert_ok(run(plan, buffer_of(row, LENGTH * sizeof *row), y));
    assert_ok(run(plan, x, y));
    check_quantized(contents(y));
}
END_TEST

START_TEST(the_callers_scratch_is_used_within_its_bounds)
{
    enum { GUARD = 48 };
    tw_plan *plan = row_plan(TW_QUANTIZE_MINMAX);
    const size_t bytes = tw_plan_scratch_bytes(plan);
    cl_mem x = buffer_of(row_with_late_extremes(), LENGTH * sizeof(float));
    cl_mem y = filled_buffer(POISON, LENGTH);
    cl_mem scratch = filled_buffer(POISON, GUARD + bytes + GUARD);
    assert_ok(run_with(plan, x, y, (tw_run_args){.scratch = scratch, .scratch_offset = GUARD}));
    check_quantized(contents(y));

    const uint8_t *after = contents(scratch);
    int written = 0;
    for (size_t i = 0; i < GUARD + bytes + GUARD; i++) {
        written += after[i] != POISON;
        ck_assert(after[i] == POISON || (i >= GUARD && i < GUARD + bytes));
    }
    ck_assert_int_gt(written, 0);
}
END_TEST

START_TEST(unfit_scratch_is_refused)
{
    tw_plan *plan = row_plan(TW_QUANTIZE_MINMAX);
    const size_t bytes = tw_plan_scratch_bytes(plan);
    cl_mem x = filled_buffer(0, LENGTH * sizeof(float)), y = filled_buffer(0, LENGTH);
    tw_run_args args = {.scratch = filled_buffer(0, bytes + 15), .scratch_offset = 16};
    assert_invalid(run_with(plan, x, y, args), "scratch needs");
    args.scratch_offset = 8;
    assert_invalid(run_with(plan, x, y, args), "scratch_offset is 8");
    args.scratch_offset = SIZE_MAX - 15;
    assert_invalid(run_with(plan, x, y, args), "scratch");
    assert_invalid(run_with(plan, x, y, (tw_run_args){.scratch = x}), "scratch overlaps x");
    assert_invalid(run_with(plan, x, y, (tw_run_args){.scratch = y}), "scratch overlaps y");
    args = (tw_run_args){.scratch = buffer_with(CL_MEM_WRITE_ONLY, contents(y), bytes)};
    assert_invalid(run_with(plan, x, y, args), "the buffer of scratch is write-only");
}
END_TEST

SUITE("queues", two_steps_keep_their_order_on_an_out_of_order_queue,
      a_split_row_keeps_its_order_on_an_out_of_order_queue,
      a_run_with_no_launch_still_passes_its_wait_list_on, a_malformed_wait_list_is_refused,
      objects_of_another_opencl_context_are_refused,
      a_plans_own_scratch_carries_nothing_from_run_to_run,
      the_callers_scratch_is_used_within_its_bounds, unfit_scratch_is_refused)
