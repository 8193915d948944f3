#include "tests/failing/crowd.h"

#include <pthread.h>

struct job job_of(int number)
{
    static const tw_opcode codes[JOBS] = {TW_COPY, TW_NEG, TW_REDUCE_SUM, TW_QUANTIZE};
    struct job job = {tw_op_default(codes[number % JOBS]), DENSE(TW_F32, LENGTH), tw_desc_unset()};
    if (job.op.code == TW_QUANTIZE) {
        job.y = DENSE(TW_QU8, LENGTH);
        job.y.quant = (tw_quant){.scale = 0.5F, .zero = 10};
    }
    return job;
}

struct member {
    pthread_t thread;
    pthread_barrier_t *barrier;
    tw_context *context;
    cl_context cl;
    cl_command_queue queue;
    run_judge *is_right;
    int number, rounds, right_runs;
    float x[LENGTH], y[LENGTH];
    tw_error error;
};

/* Small whole numbers, which are other ones in each run of each thread. */
static void fill(struct member *member)
{
    for (int i = 0; i < LENGTH; i++)
        member->x[i] = (float)((i * 7 + member->number * 11 + member->right_runs * 3) % 101);
}

static tw_plan *configure(struct member *member, struct job *job)
{
    tw_plan *plan = NULL;
    tw_configure(member->context, &job->op, IN(&job->x), OUT(&job->y), &plan, &member->error);
    return plan;
}

static void run_plan(struct member *member, tw_plan *plan, const struct job *job)
{
    const size_t bytes = (size_t)tw_desc_bytes(&job->y);
    if (!plan)
        return;
    fill(member);
    cl_mem x = clCreateBuffer(member->cl, CL_MEM_COPY_HOST_PTR, sizeof member->x, member->x, NULL);
    cl_mem y = clCreateBuffer(member->cl, CL_MEM_READ_WRITE, bytes, NULL, NULL);
    cl_event done = NULL;
    const tw_run_args args = {sizeof args, &x, &y, .queue = member->queue, .event = &done};
    if (tw_run(plan, &args, &member->error) == TW_OK) {
        member->right_runs +=
            !clEnqueueReadBuffer(member->queue, y, CL_TRUE, 0, bytes, member->y, 1, &done, NULL) &&
            member->is_right(job, member->x, member->y);
        clReleaseEvent(done);
    }
    clReleaseMemObject(x);
    clReleaseMemObject(y);
}

static void compute(struct member *member, struct job *job)
{
    fill(member);
    member->right_runs += tw_compute(member->context, &job->op, (const tw_desc *[]){&job->x},
                                     (const void *[]){member->x}, 1, (tw_desc *[]){&job->y},
                                     (void *[]){member->y}, 1, &member->error) == TW_OK &&
                          member->is_right(job, member->x, member->y);
}

static void *work(void *argument)
{
    struct member *member = argument;
    struct job own = job_of(member->number / 2);
    pthread_barrier_wait(member->barrier);
    tw_plan *kept = configure(member, &own);
    for (int round = 0; round < member->rounds; round++) {
        struct job job = job_of(member->number + round);
        tw_plan *plan = configure(member, &job);
        run_plan(member, plan, &job);
        tw_plan_release(plan);
        compute(member, &job);
    }
    pthread_barrier_wait(member->barrier);
    for (int round = 0; round < member->rounds; round++)
        run_plan(member, kept, &own);
    tw_plan_release(kept);
    return NULL;
}

void crowd(tw_context *context, int rounds, run_judge *is_right)
{
    static struct member members[THREADS];
    pthread_barrier_t barrier;
    cl_device_id device = NULL;
    cl_command_queue shared = tw_context_queue(context);
    assert_cl(clGetCommandQueueInfo(shared, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL));
    pthread_barrier_init(&barrier, NULL, THREADS + 1);
    for (int i = 0; i < THREADS; i++) {
        struct member *member = &members[i];
        *member = (struct member){.barrier = &barrier,
                                  .context = context,
                                  .is_right = is_right,
                                  .cl = tw_context_cl(context),
                                  .number = i,
                                  .rounds = rounds};
        member->queue = i % 2 ? clCreateCommandQueue(member->cl, device, 0, NULL) : shared;
        ck_assert_int_eq(pthread_create(&member->thread, NULL, work, member), 0);
    }
    pthread_barrier_wait(&barrier);
    pthread_barrier_wait(&barrier);
    tw_context_release(context);
    for (int i = 0; i < THREADS; i++) {
        pthread_join(members[i].thread, NULL);
        ck_assert_msg(members[i].right_runs == 3 * rounds, "thread %d was right %d times: %s", i,
                      members[i].right_runs, members[i].error.message);
        if (i % 2)
            clReleaseCommandQueue(members[i].queue);
    }
    pthread_barrier_destroy(&barrier);
}
