/* The rules that forms check their inputs and complete their outputs with. */
#include <inttypes.h>

#include "src/ops/ops.h"

tw_status twi_need_flag(const char *name, int64_t value, tw_error *error)
{
    if (value == 0 || value == 1)
        return TW_OK;
    return twi_invalid(error, "%s is %" PRId64 "; it must be 0 or 1", name, value);
}

tw_status twi_need_rank(const twi_tensor *tensor, int least, tw_error *error)
{
    if (tensor->desc.rank >= least)
        return TW_OK;
    return twi_invalid(error, "%s has shape %s; it needs rank %d or more", tensor->name,
                       twi_shape_text(&tensor->desc).chars, least);
}

tw_status twi_need_dtype(const twi_tensor *tensor, uint64_t dtypes, tw_error *error)
{
    if (dtypes & TW_DTYPE_BIT(tensor->desc.dtype))
        return TW_OK;
    return twi_invalid(error, "%s is %s; it must be %s", tensor->name,
                       tw_dtype_describe(tensor->desc.dtype)->name, twi_dtypes_text(dtypes).chars);
}

tw_status twi_need_shape(const twi_tensor *tensor, const tw_desc *wanted, tw_error *error)
{
    if (twi_same_shape(&tensor->desc, wanted))
        return TW_OK;
    return twi_invalid(error, "%s has shape %s; it must be %s", tensor->name,
                       twi_shape_text(&tensor->desc).chars, twi_shape_text(wanted).chars);
}

tw_status twi_need_axis(const twi_tensor *tensor, const char *name, int64_t written, int *axis,
                        tw_error *error)
{
    const int rank = tensor->desc.rank;
    TWI_TRY(twi_need_rank(tensor, 1, error));
    if (written < -rank || written >= rank)
        return twi_invalid(error, "%s has %" PRId64 ", but %s has shape %s, so it must be %d to %d",
                           name, written, tensor->name, twi_shape_text(&tensor->desc).chars, -rank,
                           rank - 1);
    *axis = (int)(written < 0 ? written + rank : written);
    return TW_OK;
}

tw_status twi_need_axes(const twi_tensor *tensor, const char *name, const tw_list *written,
                        uint32_t *axes, tw_error *error)
{
    *axes = 0;
    for (int i = 0; i < written->count; i++) {
        int axis = 0;
        TWI_TRY(twi_need_axis(tensor, name, written->at[i], &axis, error));
        if (*axes >> axis & 1)
            return twi_invalid(error, "%s has axis %d twice", name, axis);
        *axes |= 1U << axis;
    }
    return TW_OK;
}

tw_status twi_give_dtype_like(twi_tensor *out, const twi_tensor *in, tw_error *error)
{
    if (out->given && out->desc.dtype == TW_DTYPE_UNSET)
        out->desc.quant = in->desc.quant;
    return twi_give_dtype(out, in->desc.dtype, 0, error);
}

tw_status twi_give_dtype(twi_tensor *out, tw_dtype usual, uint64_t others, tw_error *error)
{
    if (!out->given)
        return TW_OK;
    if (out->desc.dtype == TW_DTYPE_UNSET)
        out->desc.dtype = usual;
    return twi_need_dtype(out, TW_DTYPE_BIT(usual) | others, error);
}

tw_status twi_give_shape(twi_tensor *out, const tw_desc *wanted, tw_error *error)
{
    if (!out->given)
        return TW_OK;
    if (out->desc.rank == TW_RANK_UNSET)
        twi_desc_set_shape(&out->desc, wanted->rank, wanted->shape);
    return twi_need_shape(out, wanted, error);
}

static bool same_quant(const tw_desc *a, const tw_desc *b)
{
    const tw_quant *p = &a->quant, *q = &b->quant;
    if (twi_quant_axis(a) != twi_quant_axis(b))
        return false;
    if (!p->per_axis)
        return p->scale == q->scale && p->zero == q->zero;
    bool same = p->count == q->count;
    for (int64_t i = 0; same && i < p->count; i++)
        same = p->scales[i] == q->scales[i] && p->zeros[i] == q->zeros[i];
    return same;
}

tw_status twi_give_dtype_of(twi_tensor *out, const twi_tensor *in, tw_error *error)
{
    if (!out->given)
        return TW_OK;
    TWI_TRY(twi_give_dtype_like(out, in, error));
    TWI_TRY(tw_desc_check(&out->desc, out->name, error));
    if (twi_is_quantized(&in->desc) && !same_quant(&in->desc, &out->desc))
        return twi_invalid(error, "%s must have the scale and zero point of %s", out->name,
                           in->name);
    return TW_OK;
}

static tw_status broadcast(tw_desc *result, const tw_desc *next, tw_error *error)
{
    const tw_desc *longer = next->rank > result->rank ? next : result;
    tw_desc merged = *longer;
    for (int back = 1; back <= result->rank && back <= next->rank; back++) {
        const int64_t ours = result->shape[result->rank - back];
        const int64_t theirs = next->shape[next->rank - back];
        if (ours != theirs && ours != 1 && theirs != 1)
            return twi_invalid(
                error, "shapes %s and %s do not broadcast: axis %d is %" PRId64 " and %" PRId64,
                twi_shape_text(result).chars, twi_shape_text(next).chars, merged.rank - back, ours,
                theirs);
        merged.shape[merged.rank - back] = ours == 1 ? theirs : ours;
    }
    *result = merged;
    return TW_OK;
}

/* An axis that is broadcast counts as whole. */
static void inherit_valid(tw_desc *out, const tw_desc *in)
{
    tw_box box = twi_whole_box(out);
    const int lead = out->rank - in->rank;
    for (int axis = 0; axis < in->rank; axis++)
        if (in->shape[axis] == out->shape[lead + axis]) {
            box.begin[lead + axis] = in->valid.begin[axis];
            box.end[lead + axis] = in->valid.end[axis];
        }
    twi_narrow_valid(out, &box);
}

tw_status twi_give_broadcast(twi_tensor *out, const twi_tensor in[], int count, tw_error *error)
{
    tw_desc result = in[0].desc;
    for (int i = 1; i < count; i++)
        if (in[i].given)
            TWI_TRY(broadcast(&result, &in[i].desc, error));
    TWI_TRY(twi_give_shape(out, &result, error));
    for (int i = 0; out->given && i < count; i++)
        if (in[i].given && in[i].desc.has_valid)
            inherit_valid(&out->desc, &in[i].desc);
    return TW_OK;
}
