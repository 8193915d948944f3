/* The forms of the matrix products. */
#include <inttypes.h>
#include <math.h>

#include "src/ops/product.h"

enum { A, B, C };

twi_matrix_axes twi_matrix_axes_of(const tw_op *op, const tw_desc *operand, int input)
{
    if (operand->rank == 1)
        return (twi_matrix_axes){.side = -1};
    const bool turned = op->code == TW_GEMM && (input == A ? op->gemm.trans_a : op->gemm.trans_b);
    const int batches = operand->rank - 2, depth_last = (input == A) != turned;
    return (twi_matrix_axes){batches + !depth_last, batches + depth_last, batches};
}

static tw_status shape_of_product(const twi_call *call, tw_desc *shape, tw_error *error)
{
    twi_matrix_axes axes[2];
    twi_tensor batches[2], all = {.given = true, .desc.rank = TW_RANK_UNSET};
    for (int i = A; i <= B; i++) {
        TWI_TRY(twi_need_rank(&call->in[i], 1, error));
        axes[i] = twi_matrix_axes_of(&call->op, &call->in[i].desc, i);
        batches[i] = (twi_tensor){.given = true};
        twi_desc_set_shape(&batches[i].desc, axes[i].batches, call->in[i].desc.shape);
    }
    const tw_desc *a = &call->in[A].desc, *b = &call->in[B].desc;
    if (a->shape[axes[A].depth] != b->shape[axes[B].depth])
        return twi_invalid(
            error,
            "a has shape %s and b %s; axis %d of a and axis %d of b are summed over, "
            "and must be equally long",
            twi_shape_text(a).chars, twi_shape_text(b).chars, axes[A].depth, axes[B].depth);
    TWI_TRY(twi_in_context(twi_give_broadcast(&all, batches, 2, error), "the batches", error));
    *shape = all.desc;
    for (int i = A; i <= B; i++)
        if (axes[i].side >= 0)
            shape->shape[shape->rank++] = call->in[i].desc.shape[axes[i].side];
    return TW_OK;
}

static tw_status check_mat_mul(twi_call *call, tw_error *error)
{
    tw_desc shape;
    TWI_TRY(shape_of_product(call, &shape, error));
    for (int i = A; i <= B && twi_is_quantized(&call->in[A].desc); i++)
        TWI_TRY(twi_need_factor(&call->in[i],
                                twi_matrix_axes_of(&call->op, &call->in[i].desc, i).side, error));
    TWI_TRY(twi_give_product_dtype(call, call->op.code == TW_MAT_MUL_INTEGER, error));
    return twi_give_shape(&call->out[0], &shape, error);
}

static tw_status check_addend(const twi_tensor *c, const tw_desc *y, tw_error *error)
{
    TWI_TRY(twi_need_dtype(c, TW_DTYPE_BIT(y->dtype), error));
    bool fits = c->desc.rank <= y->rank;
    for (int back = 1; fits && back <= c->desc.rank; back++) {
        const int64_t length = c->desc.shape[c->desc.rank - back];
        fits = length == 1 || length == y->shape[y->rank - back];
    }
    return fits ? TW_OK
                : twi_invalid(error, "c has shape %s, which does not broadcast to y's %s",
                              twi_shape_text(&c->desc).chars, twi_shape_text(y).chars);
}

static tw_status check_gemm(twi_call *call, tw_error *error)
{
    const tw_gemm_attrs *attrs = &call->op.gemm;
    TWI_TRY(twi_need_flag("trans_a", attrs->trans_a, error));
    TWI_TRY(twi_need_flag("trans_b", attrs->trans_b, error));
    if (!isfinite(attrs->alpha) || !isfinite(attrs->beta))
        return twi_invalid(error, "%s must be finite", isfinite(attrs->alpha) ? "beta" : "alpha");
    for (const twi_tensor *in = call->in; in <= call->in + B; in++)
        if (in->desc.rank != 2)
            return twi_invalid(error, "%s has shape %s; it needs rank 2", in->name,
                               twi_shape_text(&in->desc).chars);
    TWI_TRY(check_mat_mul(call, error));
    return call->in[C].given ? check_addend(&call->in[C], &call->out[0].desc, error) : TW_OK;
}

/* One for each column, as a layer's bias is. */
static tw_desc derive_c(const tw_op *op, const tw_desc *a, const tw_desc *b)
{
    if (b->rank != 2)
        return (tw_desc){.dtype = a->dtype, .rank = 0};
    return (tw_desc){.dtype = a->dtype, .rank = 1, .shape = {b->shape[op->gemm.trans_b == 0]}};
}

const twi_form twi_form_mat_mul = {
    .inputs = {TWI_TENSOR("a"), TWI_TENSOR("b")},
    .outputs = {TWI_TENSOR("y")},
    .check = check_mat_mul,
};

const twi_form twi_form_gemm = {
    .inputs = {TWI_TENSOR("a"), TWI_TENSOR("b"),
               TWI_TENSOR("c", .role = TW_ROLE_PARAMETER, .optional = true, .usual = true)},
    .outputs = {TWI_TENSOR("y")},
    .attributes = (const twi_attribute[]){TWI_ATTRIBUTE(gemm, alpha, FLOAT, "1", NULL),
                                          TWI_ATTRIBUTE(gemm, beta, FLOAT, "1", NULL),
                                          TWI_ATTRIBUTE(gemm, trans_a, INTEGER, "0", NULL),
                                          TWI_ATTRIBUTE(gemm, trans_b, INTEGER, "0", NULL)},
    .check = check_gemm,
    .derive_bias = derive_c,
};

#define QUANTIZED_FORM                                                  \
    {                                                                   \
        .inputs = {TWI_TENSOR("a"), TWI_TENSOR("b", .own_type = true)}, \
        .outputs = {TWI_TENSOR("y")}, .check = check_mat_mul            \
    }

const twi_form twi_form_mat_mul_integer = QUANTIZED_FORM;
const twi_form twi_form_q_linear_mat_mul = QUANTIZED_FORM;
