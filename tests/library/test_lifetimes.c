/* What plans and contexts keep alive, and sharing a context between threads. */
#include <pthread.h>
#include <stdlib.h>

#include "tests/library/support.h"

static tw_context *wrap(cl_command_queue queue)
{
    const tw_context_options options = {sizeof options, .no_cache = true};
    tw_context *context = NULL;
    assert_ok(tw_context_wrap(queue, &options, &context, &error));
    return context;
}

static cl_command_queue new_queue(void)
{
    return clCreateCommandQueue(tw_context_cl(test_context()), test_device(), 0, NULL);
}

static cl_uint references_to(cl_command_queue queue)
{
    cl_uint count = 0;
    assert_cl(clGetCommandQueueInfo(queue, CL_QUEUE_REFERENCE_COUNT, sizeof count, &count, NULL));
    return count;
}

/* Divides the two rows of a 2x2 tensor by 0.5 and by 2, and adds 10 and 20. The arguments are
 * overwritten and freed before the plan is used. */
static tw_plan *quantize_plan(tw_context *context)
{
    struct arguments {
        tw_op op;
        tw_desc x, y;
        float scales[2];
        int32_t zeros[2];
    } *given = malloc(sizeof *given);
    ck_assert_ptr_nonnull(given);
    *given = (struct arguments){
        tw_op_default(TW_QUANTIZE), DENSE(TW_F32, 2, 2), DENSE(TW_QU8, 2, 2), {0.5F, 2}, {10, 20}};
    given->y.quant = (tw_quant){.per_axis = true, 0, 2, given->scales, given->zeros};
    tw_plan *plan = NULL;
    assert_ok(tw_configure(context, &given->op, IN(&given->x), OUT(&given->y), &plan, &error));
    explicit_bzero(given, sizeof *given);
    free(given);
    return plan;
}

static const float values[] = {4, 8, 4, 8};

START_TEST(a_plan_keeps_a_copy_of_its_scales)
{
    tw_plan *plan = quantize_plan(test_context());
    cl_mem y = filled_buffer(POISON, 4);
    assert_ok(run(plan, buffer_of(values, sizeof values), y));
    assert_bytes(y, 18, 26, 22, 24);
    tw_plan_release(plan);
}
END_TEST

START_TEST(a_context_holds_the_callers_queue_until_its_last_plan_goes)
{
    cl_command_queue queue = new_queue();
    tw_context *context = wrap(queue);
    ck_assert_ptr_eq(tw_context_queue(context), queue);
    ck_assert_ptr_eq(tw_context_cl(context), tw_context_cl(test_context()));
    tw_plan *plan = quantize_plan(context);
    tw_context_release(context);
    ck_assert_uint_eq(references_to(queue), 2);
    tw_plan_release(plan);
    ck_assert_uint_eq(references_to(queue), 1);
    clReleaseCommandQueue(queue);
}
END_TEST

START_TEST(a_run_outlives_its_queue_context_and_plan)
{
    cl_command_queue queue = new_queue();
    tw_context *context = wrap(queue);
    clReleaseCommandQueue(queue);
    tw_plan *plan = quantize_plan(context);
    tw_context_release(context);

    cl_mem y = filled_buffer(POISON, 4);
    cl_event gate = clCreateUserEvent(tw_context_cl(test_context()), NULL), done = NULL;
    const tw_run_args args = {.wait_count = 1, .wait_list = &gate, .event = &done};
    assert_ok(run_with(plan, buffer_of(values, sizeof values), y, args));
    tw_plan_release(plan);
    assert_cl(clSetUserEventStatus(gate, CL_COMPLETE));
    assert_cl(clWaitForEvents(1, &done));
    assert_bytes(y, 18, 26, 22, 24);
    clReleaseEvent(gate);
    clReleaseEvent(done);
}
END_TEST

enum { THREADS = 6, ROUNDS = 40, LENGTH = 100 };

struct worker {
    pthread_t thread;
    pthread_barrier_t *start;
    tw_context *context;
    int number, right_rounds;
    tw_error error;
};

/* Even workers shift by their number and odd ones copy, so that threads meet both on one program
 * and on two. */
static void *work(void *argument)
{
    struct worker *worker = argument;
    const int by = worker->number % 2 ? 0 : worker->number;
    tw_op op = tw_op_default(worker->number % 2 ? TW_COPY : TW_SHIFT);
    if (op.code == TW_SHIFT)
        op.shift.by = by;
    pthread_barrier_wait(worker->start);
    for (int round = 0; round < ROUNDS; round++) {
        uint8_t x[LENGTH], y[LENGTH], wanted[LENGTH] = {0};
        const int value = 1 + worker->number * ROUNDS + round;
        memset(x, value, sizeof x);
        memset(wanted + by, value, sizeof wanted - (size_t)by);
        tw_desc desc = DENSE(TW_U8, LENGTH);
        if (tw_compute(worker->context, &op, (const tw_desc *[]){&desc}, (const void *[]){x}, 1,
                       (tw_desc *[]){&desc}, (void *[]){y}, 1, &worker->error) == TW_OK)
            worker->right_rounds += !memcmp(y, wanted, sizeof y);
    }
    return NULL;
}

START_TEST(threads_share_a_context_from_its_first_build)
{
    struct worker workers[THREADS];
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, THREADS);
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (struct worker){.start = &start, .context = test_context(), .number = i};
        ck_assert_int_eq(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(workers[i].thread, NULL);
    for (int i = 0; i < THREADS; i++)
        ck_assert_msg(workers[i].right_rounds == ROUNDS, "thread %d was right %d times: %s", i,
                      workers[i].right_rounds, workers[i].error.message);
    pthread_barrier_destroy(&start);
}
END_TEST

START_TEST(null_handles_are_harmless)
{
    tw_plan_release(NULL);
    tw_context_release(NULL);
    tw_device_list_release(NULL);
    ck_assert(!tw_context_device(NULL) && !tw_context_cl(NULL) && !tw_context_queue(NULL));
    ck_assert(!tw_plan_variant(NULL) && !tw_plan_launch(NULL, 0) && !tw_device_list_get(NULL, 0));
    ck_assert(!tw_plan_scratch_bytes(NULL) && !tw_plan_split_axes(NULL, false));

    tw_context *context = NULL;
    assert_invalid(tw_context_wrap(NULL, NULL, &context, &error), "queue is NULL");
    assert_invalid(tw_context_open(NULL, NULL, NULL, &error), "context is NULL");
    assert_invalid(tw_device_list_open(NULL, &error), "list is NULL");
}
END_TEST

SUITE("lifetimes", a_plan_keeps_a_copy_of_its_scales,
      a_context_holds_the_callers_queue_until_its_last_plan_goes,
      a_run_outlives_its_queue_context_and_plan, threads_share_a_context_from_its_first_build,
      null_handles_are_harmless)
