/* The matrix products. */
#include "reference/products.h"

/* An input as matrices of sides x depth, whichever way round they are stored. */
struct matrices {
    ref_tensor batches;
    int64_t sides, depth, side_step, depth_step;
};

static struct matrices matrices_of(const ref_call *call, int input)
{
    const ref_tensor *in = &call->in[input];
    const int64_t last = in->shape[in->rank - 1];
    if (in->rank == 1)
        return (struct matrices){.sides = 1, .depth = last, .depth_step = 1};
    const int64_t before_last = in->shape[in->rank - 2];
    const int64_t turns[] = {call->op.gemm.trans_a, call->op.gemm.trans_b};
    const bool turned = call->op.code == TW_GEMM && turns[input];
    struct matrices matrices = {*in, before_last, last, last, 1};
    if (input == 0 ? turned : !turned)
        matrices = (struct matrices){*in, last, before_last, 1, last};
    matrices.batches.rank -= 2;
    return matrices;
}

static ref_tensor all_batches(const ref_tensor *a, const ref_tensor *b)
{
    ref_tensor all = a->rank > b->rank ? *a : *b;
    const ref_tensor *shorter = a->rank > b->rank ? b : a;
    for (int back = 1; back <= shorter->rank; back++)
        if (all.shape[all.rank - back] == 1)
            all.shape[all.rank - back] = shorter->shape[shorter->rank - back];
    return all;
}

static void derive(ref_call *call)
{
    const struct matrices a = matrices_of(call, 0), b = matrices_of(call, 1);
    ref_tensor y = all_batches(&a.batches, &b.batches);
    if (call->in[0].rank > 1)
        y.shape[y.rank++] = a.sides;
    if (call->in[1].rank > 1)
        y.shape[y.rank++] = b.sides;
    ref_describe_products(call, call->op.code == TW_MAT_MUL_INTEGER, y.rank, y.shape);
}

static int64_t start_of(const struct matrices *in, const ref_tensor *batches, int64_t batch,
                        int64_t side)
{
    return ref_source_index(&in->batches, batches, batch) * in->sides * in->depth +
           side * in->side_step;
}

static void compute(ref_call *call)
{
    const struct matrices a = matrices_of(call, 0), b = matrices_of(call, 1);
    const ref_tensor batches = all_batches(&a.batches, &b.batches), *y = &call->out[0].tensor;
    const bool gemm = call->op.code == TW_GEMM;
    for (int64_t index = 0, count = ref_count(y); index < count; index++) {
        if (!ref_is_wanted(call, index))
            continue;
        const int64_t column = index % b.sides, row = index / b.sides % a.sides;
        const int64_t batch = index / b.sides / a.sides;
        const int64_t in_a = start_of(&a, &batches, batch, row);
        const int64_t in_b = start_of(&b, &batches, batch, column);
        struct ref_products products = ref_no_products(call, row, column);
        for (int64_t k = 0; k < a.depth; k++)
            ref_multiply(&products, in_a + k * a.depth_step, in_b + k * b.depth_step);
        ref_put_products(call, index, &products, gemm ? call->op.gemm.alpha : 1,
                         gemm ? call->op.gemm.beta : 0, ref_source_index(&call->in[2], y, index));
    }
}

int64_t ref_matrix_terms(const ref_call *call)
{
    return matrices_of(call, 0).depth;
}

const ref_twin ref_mat_mul = {derive, compute};
const ref_twin ref_gemm = {derive, compute};
const ref_twin ref_mat_mul_integer = {derive, compute};
const ref_twin ref_q_linear_mat_mul = {derive, compute};
