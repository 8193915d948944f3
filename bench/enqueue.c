/* What tw_run costs the host, beside a bare clEnqueueNDRangeKernel of an empty kernel. The queue
 * waits for an event meanwhile, so that a CPU device's threads take no time from the caller's. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <twinop/opencl.h>

enum { CALLS = 200, ROUNDS = 101, SIDE = 64 };

static tw_error error;

static void need(bool ok, const char *what)
{
    if (!ok) {
        fprintf(stderr, "cannot %s %s\n", what, error.message);
        exit(EXIT_FAILURE);
    }
}

struct work {
    tw_context *context;
    cl_kernel bare;
    tw_plan *plan;
    tw_run_args args;
};

static double microseconds_per_call(const struct work *work, bool bare)
{
    cl_command_queue queue = tw_context_queue(work->context);
    cl_event gate = clCreateUserEvent(tw_context_cl(work->context), NULL);
    need(gate && !clEnqueueBarrierWithWaitList(queue, 1, &gate, NULL), "hold the queue");
    const size_t one = 1;
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (int i = 0; i < CALLS; i++)
        need(bare ? !clEnqueueNDRangeKernel(queue, work->bare, 1, NULL, &one, &one, 0, NULL, NULL)
                  : tw_run(work->plan, &work->args, &error) == TW_OK,
             "enqueue");
    clock_gettime(CLOCK_MONOTONIC, &end);
    need(!clSetUserEventStatus(gate, CL_COMPLETE) && !clFinish(queue), "finish");
    clReleaseEvent(gate);
    return ((double)(end.tv_sec - start.tv_sec) * 1e6 +
            (double)(end.tv_nsec - start.tv_nsec) / 1e3) /
           CALLS;
}

static int shorter_first(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void compare(struct work *work, tw_opcode code, int inputs)
{
    const tw_op op = tw_op_default(code);
    const tw_desc x = tw_desc_dense(TW_F32, 2, (int64_t[]){SIDE, SIDE});
    tw_desc y = tw_desc_unset();
    need(tw_configure(work->context, &op, (const tw_desc *[]){&x, &x}, inputs, (tw_desc *[]){&y}, 1,
                      &work->plan, &error) == TW_OK,
         "configure");
    double times[2][ROUNDS];
    for (int i = 0; i < 2 * ROUNDS; i++)
        times[i % 2][i / 2] = microseconds_per_call(work, i % 2);
    for (int bare = 0; bare < 2; bare++)
        qsort(times[bare], ROUNDS, sizeof(double), shorter_first);
    const double ours = times[0][ROUNDS / 2], bare = times[1][ROUNDS / 2];
    printf("%-10s %8.2f %8.2f %8.2f\n", tw_op_describe(code)->name, ours, bare, ours - bare);
    tw_plan_release(work->plan);
}

int main(int argc, char *argv[])
{
    static float zeros[SIDE][SIDE];
    const char *source = "__kernel void bare(void) {}";
    cl_mem buffers[3];
    struct work work = {.args = {sizeof work.args, buffers, .outputs = &buffers[2]}};
    need(tw_context_open(argc > 1 ? argv[1] : NULL, NULL, &work.context, &error) == TW_OK,
         "open the device");
    cl_context cl = tw_context_cl(work.context);
    cl_program program = clCreateProgramWithSource(cl, 1, &source, NULL, NULL);
    need(program && !clBuildProgram(program, 0, NULL, "", NULL, NULL), "build");
    work.bare = clCreateKernel(program, "bare", NULL);
    for (int i = 0; i < 3; i++)
        buffers[i] = clCreateBuffer(cl, CL_MEM_COPY_HOST_PTR, sizeof zeros, zeros, NULL);

    printf("%s, in microseconds\n%-10s %8s %8s %8s\n", tw_context_device(work.context)->name, "",
           "tw_run", "bare", "more");
    compare(&work, TW_ADD, 2);
    compare(&work, TW_SOFTMAX, 1);
    compare(&work, TW_TRANSPOSE, 1);
    compare(&work, TW_MAT_MUL, 2);
    return EXIT_SUCCESS;
}
