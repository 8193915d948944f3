/* What makes one descriptor well formed. */
#include <inttypes.h>
#include <math.h>

#include "src/core/desc.h"

static tw_status check_layout(const tw_desc *desc, const char *name, tw_error *error)
{
    for (int axis = 0; axis < desc->rank; axis++) {
        if (desc->shape[axis] < 0)
            return twi_invalid(error, "%s.shape[%d] is %" PRId64 "; it must not be negative", name,
                               axis, desc->shape[axis]);
        if (desc->strides[axis] < 0)
            return twi_invalid(error, "%s.strides[%d] is %" PRId64 "; it must not be negative",
                               name, axis, desc->strides[axis]);
    }
    if (desc->offset < 0)
        return twi_invalid(error, "%s.offset is %" PRId64 "; it must not be negative", name,
                           desc->offset);
    if (tw_desc_bytes(desc) < 0)
        return twi_invalid(error,
                           "%s has shape %s, strides %s and offset %" PRId64
                           ", so its size in bytes overflows 63 bits",
                           name, twi_shape_text(desc).chars, twi_strides_text(desc).chars,
                           desc->offset);
    return TW_OK;
}

static twi_text subscript(const tw_quant *quant, int64_t index)
{
    twi_text text = {""};
    if (quant->per_axis)
        twi_append(text.chars, sizeof text.chars, "[%" PRId64 "]", index);
    return text;
}

/* A subnormal scale would be zero on a device that flushes them. */
static tw_status check_scale_and_zero(const tw_desc *desc, int64_t index, const char *name,
                                      tw_error *error)
{
    const tw_dtype_info *type = tw_dtype_describe(desc->dtype);
    const tw_quant *quant = &desc->quant;
    const float scale = quant->per_axis ? quant->scales[index] : quant->scale;
    const int32_t zero = quant->per_axis ? quant->zeros[index] : quant->zero;
    if (!isnormal(scale) || scale < 0)
        return twi_invalid(error, "%s.scale%s is %g; it must be finite and at least 2^-126", name,
                           subscript(quant, index).chars, scale);
    if (zero < type->min || zero > type->max)
        return twi_invalid(error, "%s.zero%s is %" PRId32 "; %s holds %" PRId64 " to %" PRId64,
                           name, subscript(quant, index).chars, zero, type->name, type->min,
                           type->max);
    return TW_OK;
}

static tw_status check_quant(const tw_desc *desc, const char *name, tw_error *error)
{
    const tw_quant *quant = &desc->quant;
    if (!quant->per_axis)
        return check_scale_and_zero(desc, 0, name, error);
    if (quant->axis < -desc->rank || quant->axis >= desc->rank)
        return twi_invalid(error, "%s.axis is %" PRId32 ", but %s has rank %" PRId32, name,
                           quant->axis, name, desc->rank);
    const int64_t length = desc->shape[twi_quant_axis(desc)];
    if (quant->count != length)
        return twi_invalid(error,
                           "%s has %" PRId64 " scales and zero points, but its axis %" PRId32
                           " has length %" PRId64,
                           name, quant->count, quant->axis, length);
    if (length && (!quant->scales || !quant->zeros))
        return twi_invalid(error, "%s is quantized per axis, but its scales or zeros are NULL",
                           name);
    for (int64_t i = 0; i < length; i++)
        TWI_TRY(check_scale_and_zero(desc, i, name, error));
    return TW_OK;
}

tw_status twi_box_check(const tw_box *box, const tw_desc *desc, const char *name, const char *what,
                        tw_error *error)
{
    for (int axis = 0; axis < desc->rank; axis++)
        if (box->begin[axis] < 0 || box->begin[axis] > box->end[axis] ||
            box->end[axis] > desc->shape[axis])
            return twi_invalid(
                error,
                "the %s is %" PRId64 ":%" PRId64 " on axis %d, where %s has the range 0:%" PRId64,
                what, box->begin[axis], box->end[axis], axis, name, desc->shape[axis]);
    return TW_OK;
}

tw_status tw_desc_check(const tw_desc *desc, const char *name, tw_error *error)
{
    if (!name)
        name = "tensor";
    if (!desc)
        return twi_invalid(error, "%s is NULL", name);
    if (!tw_dtype_describe(desc->dtype))
        return twi_invalid(error, "%s.dtype is %d, which is no type", name, (int)desc->dtype);
    if (desc->rank < 0 || desc->rank > TW_MAX_RANK)
        return twi_invalid(error, "%s.rank is %" PRId32 "; it must be 0 to %d", name, desc->rank,
                           TW_MAX_RANK);
    for (int i = 0; i < TWI_COUNT(desc->reserved); i++)
        if (desc->reserved[i])
            return twi_invalid(error, "%s.reserved is not zero; start from tw_desc_dense", name);
    TWI_TRY(check_layout(desc, name, error));
    if (desc->has_valid)
        TWI_TRY(twi_box_check(&desc->valid, desc, name, "valid region", error));
    return twi_is_quantized(desc) ? check_quant(desc, name, error) : TW_OK;
}
