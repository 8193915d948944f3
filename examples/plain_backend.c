/* A backend in plain C: copy in every type, three comparisons of f32, and dequantize to f32, in any
 * layout and window. docs/backends.md says how to build and validate it. */
#include <stdio.h>
#include <string.h>

#include <twinop/backend.h>

/* The index has the output's rank. A tensor with fewer axes, or an axis of length 1, broadcasts. */
static void *element(const tw_desc *desc, tw_allocation memory, int rank, const int64_t index[])
{
    int64_t place = desc->offset;
    for (int axis = 0; axis < desc->rank; axis++)
        if (desc->shape[axis] > 1)
            place += index[axis + rank - desc->rank] * desc->strides[axis];
    return (char *)memory.bytes + (size_t)place * tw_dtype_describe(desc->dtype)->bytes;
}

static tw_status prepare(void *state, const tw_job *job, void **prepared, tw_error *error)
{
    (void)state, (void)prepared;
    const tw_opcode code = job->op->code;
    const tw_desc *x = job->inputs[0], *y = job->outputs[0];
    const bool compares = code == TW_EQUAL || code == TW_GREATER || code == TW_LESS;
    if (code == TW_COPY || (compares && x->dtype == TW_F32) ||
        (code == TW_DEQUANTIZE && x->dtype == TW_QU8 && !x->quant.per_axis && y->dtype == TW_F32))
        return TW_OK;
    snprintf(error->message, sizeof error->message, "plain lacks this operator or type");
    return TW_UNSUPPORTED;
}

static void compute(const tw_job *job, const tw_allocation inputs[], const tw_allocation outputs[],
                    const int64_t index[])
{
    const tw_opcode code = job->op->code;
    const tw_desc *x = job->inputs[0], *y = job->outputs[0];
    const void *from = element(x, inputs[0], y->rank, index);
    void *to = element(y, outputs[0], y->rank, index);
    if (code == TW_COPY) {
        memmove(to, from, tw_dtype_describe(y->dtype)->bytes);
    } else if (code == TW_DEQUANTIZE) {
        *(float *)to = (float)(*(const uint8_t *)from - x->quant.zero) * x->quant.scale;
    } else {
        const float a = *(const float *)from;
        const float b = *(const float *)element(job->inputs[1], inputs[1], y->rank, index);
        const bool holds = code == TW_EQUAL ? a == b : code == TW_GREATER ? a > b : a < b;
        *(uint8_t *)to = !holds ? 0 : y->dtype == TW_BOOL ? 1 : UINT8_MAX;
    }
}

static tw_status run(void *state, const tw_job *job, void *prepared, const tw_allocation inputs[],
                     const tw_allocation outputs[], tw_error *error)
{
    (void)state, (void)prepared, (void)error;
    const tw_desc *y = job->outputs[0];
    tw_box box = {{0}, {0}};
    memcpy(box.end, y->shape, sizeof box.end);
    if (job->window)
        box = *job->window;
    int64_t count = 1;
    for (int axis = 0; axis < y->rank; axis++)
        count *= box.end[axis] - box.begin[axis];
    for (tw_box at = box; count > 0; count--) {
        compute(job, inputs, outputs, at.begin);
        for (int axis = y->rank - 1; axis >= 0 && ++at.begin[axis] == box.end[axis]; axis--)
            at.begin[axis] = box.begin[axis];
    }
    return TW_OK;
}

const tw_backend twinop_backend = {
    .size = sizeof(tw_backend),
    .version = TW_BACKEND_VERSION,
    .name = "plain",
    .takes = TW_TAKES_STRIDES | TW_TAKES_BROADCAST | TW_TAKES_WINDOWS | TW_TAKES_IN_PLACE,
    .prepare = prepare,
    .run = run,
};
