/* CLBlast's SGEMM as a backend: gemm, and mat_mul of two matrices, in f32.
 *
 *     cc -shared -fPIC clblast_backend.c $(pkg-config --cflags twinop clblast) -o clblast.so \
 *         -lclblast -lOpenCL
 *     twinop validate --backend ./clblast.so --op gemm */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <twinop/backend.h>
#include <twinop/opencl.h>

#include <clblast_c.h>

enum { A, B, Y, MATRICES, C = 2 };

/* BLAS wants one axis contiguous, and the other's stride as the leading dimension. */
struct matrix {
    bool by_columns;
    size_t offset, leading;
    cl_mem buffer;
};

struct call {
    size_t rows, columns, depth;
    float alpha, beta;
    struct matrix matrices[MATRICES];
};

static tw_status fail(tw_error *error, tw_status status, const char *why, int code)
{
    snprintf(error->message, sizeof error->message, code ? "%s: error %d" : "%s", why, code);
    return status;
}

static tw_status open_device(const tw_backend_options *options, tw_device_info *device,
                             void **state, tw_error *error)
{
    tw_context *context = NULL;
    const tw_status status = tw_context_open(options->device, NULL, &context, error);
    if (status == TW_OK)
        *device = *tw_context_device(context);
    *state = context;
    return status;
}

static bool lay_out(const tw_desc *desc, bool transposed, struct matrix *matrix)
{
    for (int inner = 1; inner >= 0; inner--) {
        const int64_t length = desc->shape[inner];
        const int64_t leading = desc->shape[!inner] > 1 ? desc->strides[!inner] : length;
        *matrix = (struct matrix){inner == transposed, (size_t)desc->offset, (size_t)leading, NULL};
        if ((length == 1 || desc->strides[inner] == 1) && leading >= length)
            return true;
    }
    return false;
}

static tw_status prepare(void *state, const tw_job *job, void **prepared, tw_error *error)
{
    (void)state;
    const bool gemm = job->op->code == TW_GEMM;
    if (!gemm && job->op->code != TW_MAT_MUL)
        return fail(error, TW_UNSUPPORTED, "this plug-in has only gemm and mat_mul", 0);
    const tw_desc *a = job->inputs[A], *b = job->inputs[B], *y = job->outputs[0];
    if (y->dtype != TW_F32 || a->rank != 2 || b->rank != 2)
        return fail(error, TW_UNSUPPORTED, "SGEMM takes two matrices of f32", 0);
    if (!tw_desc_elements(a) || !tw_desc_elements(b))
        return fail(error, TW_UNSUPPORTED, "CLBlast refuses empty matrices", 0);
    const tw_gemm_attrs attrs = gemm ? job->op->gemm : (tw_gemm_attrs){.alpha = 1};
    struct call call = {(size_t)y->shape[0], (size_t)y->shape[1], (size_t)a->shape[!attrs.trans_a],
                        .alpha = attrs.alpha, .beta = gemm && job->inputs[C] ? attrs.beta : 0};
    if (!lay_out(a, attrs.trans_a, &call.matrices[A]) ||
        !lay_out(b, attrs.trans_b, &call.matrices[B]) || !lay_out(y, false, &call.matrices[Y]))
        return fail(error, TW_UNSUPPORTED, "BLAS needs one contiguous axis", 0);
    *prepared = malloc(sizeof call);
    if (!*prepared)
        return fail(error, TW_NO_MEMORY, "out of memory", 0);
    memcpy(*prepared, &call, sizeof call);
    return TW_OK;
}

static int64_t place_of(const tw_desc *desc, int64_t row, int64_t column)
{
    const int64_t index[] = {row, column};
    int64_t place = desc->offset;
    for (int axis = 0; axis < desc->rank; axis++)
        if (desc->shape[axis] > 1)
            place += index[2 - desc->rank + axis] * desc->strides[axis];
    return place;
}

/* BLAS has one matrix for both. */
static void copy_c_to_y(const tw_job *job, const float *c, float *y)
{
    const tw_desc *desc = job->outputs[0];
    for (int64_t row = 0; row < desc->shape[0]; row++)
        for (int64_t column = 0; column < desc->shape[1]; column++)
            y[place_of(desc, row, column)] = c[place_of(job->inputs[C], row, column)];
}

static tw_status multiply(const tw_context *context, const struct call *call, tw_error *error)
{
    const struct matrix *a = &call->matrices[A], *b = &call->matrices[B], *y = &call->matrices[Y];
    cl_command_queue queue = tw_context_queue(context);
    int code = CLBlastSgemm(
        y->by_columns ? CLBlastLayoutColMajor : CLBlastLayoutRowMajor,
        a->by_columns == y->by_columns ? CLBlastTransposeNo : CLBlastTransposeYes,
        b->by_columns == y->by_columns ? CLBlastTransposeNo : CLBlastTransposeYes, call->rows,
        call->columns, call->depth, call->alpha, a->buffer, a->offset, a->leading, b->buffer,
        b->offset, b->leading, call->beta, y->buffer, y->offset, y->leading, &queue, NULL);
    code = code ? code : clFinish(queue);
    return code ? fail(error, TW_DEVICE_FAILURE, "CLBlastSgemm", code) : TW_OK;
}

static void release_buffers(struct call *call)
{
    for (struct matrix *matrix = call->matrices; matrix < call->matrices + MATRICES; matrix++) {
        if (matrix->buffer)
            clReleaseMemObject(matrix->buffer);
        matrix->buffer = NULL;
    }
}

static tw_status run(void *state, const tw_job *job, void *prepared, const tw_allocation inputs[],
                     const tw_allocation outputs[], tw_error *error)
{
    struct call *call = prepared;
    const tw_allocation memory[] = {inputs[A], inputs[B], outputs[0]};
    cl_int code = CL_SUCCESS;
    if (call->beta != 0)
        copy_c_to_y(job, inputs[C].bytes, outputs[0].bytes);
    release_buffers(call);
    for (int i = 0; !code && i < MATRICES; i++)
        call->matrices[i].buffer = clCreateBuffer(tw_context_cl(state), CL_MEM_COPY_HOST_PTR,
                                                  memory[i].size, memory[i].bytes, &code);
    if (code)
        return fail(error, TW_DEVICE_FAILURE, "clCreateBuffer", code);
    const tw_status status = multiply(state, call, error);
    for (int i = 0; status == TW_OK && !code && i < MATRICES; i++)
        code = clEnqueueReadBuffer(tw_context_queue(state), call->matrices[i].buffer, CL_TRUE, 0,
                                   memory[i].size, memory[i].bytes, 0, NULL, NULL);
    return code ? fail(error, TW_DEVICE_FAILURE, "clEnqueueReadBuffer", code) : status;
}

/* By the host's clock, as CLBlast gives an event only for the last of its kernels. */
static tw_status time_run(void *state, void *prepared, double *seconds, tw_error *error)
{
    struct timespec start, end;
    timespec_get(&start, TIME_UTC);
    const tw_status status = multiply(state, prepared, error);
    timespec_get(&end, TIME_UTC);
    *seconds = (double)(end.tv_sec - start.tv_sec) + 1e-9 * (double)(end.tv_nsec - start.tv_nsec);
    return status;
}

static void release(void *state, void *prepared)
{
    (void)state;
    release_buffers(prepared);
    free(prepared);
}

static void close_device(void *state)
{
    CLBlastClearCache();
    tw_context_release(state);
}

const tw_backend twinop_backend = {
    .size = sizeof(tw_backend),
    .version = TW_BACKEND_VERSION,
    .name = "clblast",
    .takes = TW_TAKES_STRIDES,
    .open = open_device,
    .prepare = prepare,
    .run = run,
    .time = time_run,
    .release = release,
    .close = close_device,
};
