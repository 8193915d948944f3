/* The rules that the forms of the movement family complete their outputs with. */
#include <inttypes.h>

#include "src/ops/movement.h"

twi_moved twi_moved_from(const twi_tensor *x)
{
    twi_moved moved = {x, x->desc.rank, .quant_axis = -1};
    for (int axis = 0; axis < moved.rank; axis++)
        twi_move_axis(&moved, axis, axis);
    return moved;
}

void twi_move_axis(twi_moved *moved, int to, int from)
{
    const tw_desc *x = &moved->x->desc;
    const tw_box valid = tw_desc_valid(x);
    moved->shape[to] = x->shape[from];
    moved->valid.begin[to] = valid.begin[from];
    moved->valid.end[to] = valid.end[from];
    if (twi_quant_axis(x) == from)
        moved->quant_axis = to;
}

tw_status twi_give_moved(twi_tensor *out, const twi_moved *moved, tw_error *error)
{
    if (!out->given)
        return TW_OK;
    twi_tensor like = *moved->x;
    twi_desc_set_shape(&like.desc, moved->rank, moved->shape);
    tw_quant *quant = &like.desc.quant;
    if (moved->quant_axis >= 0) {
        quant->axis = moved->quant_axis;
        quant->count = moved->shape[moved->quant_axis];
    }
    if (moved->first_channel) {
        quant->scales += moved->first_channel;
        quant->zeros += moved->first_channel;
    }
    TWI_TRY(twi_give_shape(out, &like.desc, error));
    TWI_TRY(twi_give_dtype_of(out, &like, error));

    tw_box valid = moved->valid;
    for (int axis = 0; axis < moved->rank; axis++)
        if (valid.begin[axis] > moved->shape[axis])
            valid.begin[axis] = moved->shape[axis];
    twi_narrow_valid(&out->desc, &valid);
    return TW_OK;
}

tw_status twi_need_one_scale(const twi_tensor *x, int axis, tw_error *error)
{
    if (twi_quant_axis(&x->desc) != axis)
        return TW_OK;
    return twi_invalid(error,
                       "%s is quantized along axis %d, so its elements would move to another "
                       "scale; dequantize it first",
                       x->name, axis);
}

tw_status twi_need_count(const char *name, const tw_list *list, int64_t count, const char *why,
                         tw_error *error)
{
    if (list->count == count)
        return TW_OK;
    return twi_invalid(error, "%s has length %" PRId64 "; it must have %" PRId64 ", %s", name,
                       list->count, count, why);
}

int twi_place_of_axis(const tw_desc *desc, const tw_list *axes, int64_t count, int axis)
{
    for (int i = 0; i < axes->count; i++)
        if (twi_axis_of(desc, axes->at[i]) == axis)
            return i;
    return !axes->count && axis < count ? axis : -1;
}
