/* Making and measuring descriptors. */
#include "src/core/desc.h"

#include <inttypes.h>
#include <string.h>

#include "src/core/overlap.h"

_Static_assert(sizeof(void *) != 8 || sizeof(tw_desc) == 448, "tw_desc's size is fixed for good");

static bool has_shape(const tw_desc *desc)
{
    return desc && desc->rank >= 0 && desc->rank <= TW_MAX_RANK;
}

tw_desc tw_desc_unset(void)
{
    return (tw_desc){.dtype = TW_DTYPE_UNSET, .rank = TW_RANK_UNSET, .quant.scale = 1};
}

void twi_desc_set_shape(tw_desc *desc, int rank, const int64_t shape[])
{
    desc->rank = rank;
    desc->offset = 0;
    if (!has_shape(desc))
        return;
    int64_t stride = 1;
    for (int axis = rank - 1; axis >= 0; axis--) {
        desc->shape[axis] = shape ? shape[axis] : -1;
        desc->strides[axis] = stride;
        /* A shape that overflows is refused by tw_desc_check, whatever its strides. */
        if (desc->shape[axis] > 0 && __builtin_mul_overflow(stride, desc->shape[axis], &stride))
            stride = 0;
    }
}

tw_desc tw_desc_dense(tw_dtype dtype, int rank, const int64_t shape[])
{
    tw_desc desc = tw_desc_unset();
    desc.dtype = dtype;
    twi_desc_set_shape(&desc, rank, shape);
    return desc;
}

int64_t tw_desc_elements(const tw_desc *desc)
{
    if (!has_shape(desc))
        return -1;
    /* The other axes of an empty tensor must fit too: operators multiply some of them. */
    int64_t product = 1;
    bool empty = false;
    for (int axis = 0; axis < desc->rank; axis++) {
        if (desc->shape[axis] == 0)
            empty = true;
        else if (desc->shape[axis] < 0 ||
                 __builtin_mul_overflow(product, desc->shape[axis], &product))
            return -1;
    }
    return empty ? 0 : product;
}

int64_t tw_desc_bytes(const tw_desc *desc)
{
    const int64_t elements = tw_desc_elements(desc);
    if (elements < 0 || !tw_dtype_describe(desc->dtype) || desc->offset < 0)
        return -1;
    int64_t end = 0;
    if (__builtin_add_overflow(desc->offset, 1, &end))
        return -1;
    for (int axis = 0; axis < desc->rank; axis++) {
        const int64_t last = desc->shape[axis] ? desc->shape[axis] - 1 : 0;
        int64_t reach = 0;
        if (desc->strides[axis] < 0 || __builtin_mul_overflow(last, desc->strides[axis], &reach) ||
            __builtin_add_overflow(end, reach, &end))
            return -1;
    }
    if (__builtin_mul_overflow(end, twi_item_bytes(desc), &end))
        return -1;
    return elements ? end : 0;
}

bool twi_same_shape(const tw_desc *a, const tw_desc *b)
{
    return a->rank == b->rank && !memcmp(a->shape, b->shape, (size_t)a->rank * sizeof *a->shape);
}

int twi_quant_axis(const tw_desc *desc)
{
    if (!twi_is_quantized(desc) || !desc->quant.per_axis)
        return -1;
    return desc->quant.axis < 0 ? desc->quant.axis + desc->rank : desc->quant.axis;
}

tw_box twi_whole_box(const tw_desc *desc)
{
    tw_box box = {0};
    for (int axis = 0; has_shape(desc) && axis < desc->rank; axis++)
        box.end[axis] = desc->shape[axis];
    return box;
}

tw_box tw_desc_valid(const tw_desc *desc)
{
    return desc && desc->has_valid ? desc->valid : twi_whole_box(desc);
}

void twi_narrow_valid(tw_desc *desc, const tw_box *box)
{
    tw_box *valid = &desc->valid;
    *valid = tw_desc_valid(desc);
    desc->has_valid = false;
    for (int axis = 0; axis < desc->rank; axis++) {
        if (box->begin[axis] > valid->begin[axis])
            valid->begin[axis] = box->begin[axis];
        if (box->end[axis] < valid->end[axis])
            valid->end[axis] = box->end[axis];
        if (valid->end[axis] < valid->begin[axis])
            valid->end[axis] = valid->begin[axis];
        desc->has_valid |= valid->end[axis] - valid->begin[axis] != desc->shape[axis];
    }
}

tw_status tw_desc_pad(tw_desc *desc, const int64_t before[], const int64_t after[], int64_t *bytes,
                      tw_error *error)
{
    TWI_TRY(tw_desc_check(desc, "tensor", error));
    int64_t outer_shape[TW_MAX_RANK] = {0};
    for (int axis = 0; axis < desc->rank; axis++) {
        const int64_t first = before ? before[axis] : 0, last = after ? after[axis] : 0;
        if (first < 0 || last < 0 || __builtin_add_overflow(first, last, &outer_shape[axis]) ||
            __builtin_add_overflow(outer_shape[axis], desc->shape[axis], &outer_shape[axis]))
            return twi_invalid(
                error, "padding of %" PRId64 " and %" PRId64 " on axis %d is negative or too large",
                first, last, axis);
    }
    const tw_desc outer = tw_desc_dense(desc->dtype, desc->rank, outer_shape);
    TWI_TRY(tw_desc_check(&outer, "padded tensor", error));

    desc->offset = 0;
    for (int axis = 0; axis < desc->rank; axis++) {
        desc->strides[axis] = outer.strides[axis];
        if (before && tw_desc_elements(desc) > 0)
            desc->offset += before[axis] * outer.strides[axis];
    }
    if (bytes)
        *bytes = tw_desc_bytes(&outer);
    return TW_OK;
}

/* False if the new columns would lie before the buffer, or on other elements. */
static bool widen_rows(tw_desc *desc, int64_t columns)
{
    const int last = desc->rank - 1;
    int64_t distance = 0;
    if (last < 0 || columns < 0 ||
        __builtin_mul_overflow(columns, desc->strides[last], &distance) ||
        __builtin_add_overflow(desc->shape[last], columns, &desc->shape[last]))
        return false;
    if (tw_desc_elements(desc) != 0)
        desc->offset -= distance;
    if (desc->has_valid) {
        desc->valid.begin[last] += columns;
        desc->valid.end[last] += columns;
    }
    return tw_desc_bytes(desc) >= 0 && !twi_may_overlap_itself(desc);
}

tw_status tw_desc_take_left_padding(tw_desc *desc, int64_t columns, tw_error *error)
{
    TWI_TRY(tw_desc_check(desc, "tensor", error));
    tw_desc wide = *desc;
    if (!widen_rows(&wide, columns))
        return twi_invalid(error,
                           "a tensor of shape %s with strides %s at offset %" PRId64
                           " has no %" PRId64 " columns before its rows",
                           twi_shape_text(desc).chars, twi_strides_text(desc).chars, desc->offset,
                           columns);
    TWI_TRY(tw_desc_check(&wide, "widened tensor", error));
    *desc = wide;
    return TW_OK;
}
