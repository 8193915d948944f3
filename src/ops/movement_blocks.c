/* The movements between the channels of an NCHW tensor and blocks of its pixels. */
#include <inttypes.h>

#include "src/ops/movement.h"

enum { CHANNELS = 1, HEIGHT, WIDTH, RANK };

static tw_status check_image(const twi_tensor *x, int64_t blocksize, tw_error *error)
{
    if (x->desc.rank != RANK)
        return twi_invalid(error, "x has shape %s; it needs rank 4",
                           twi_shape_text(&x->desc).chars);
    if (blocksize < 1 || blocksize > INT32_MAX)
        return twi_invalid(error, "blocksize is %" PRId64 "; it must be 1 to %" PRId32, blocksize,
                           INT32_MAX);
    for (int axis = CHANNELS; axis < RANK; axis++)
        TWI_TRY(twi_need_one_scale(x, axis, error));
    return TW_OK;
}

static tw_status multiply(twi_moved *y, int axis, int64_t by, tw_error *error)
{
    if (__builtin_mul_overflow(y->shape[axis], by, &y->shape[axis]))
        return twi_invalid(error,
                           "x has shape %s, and by blocksize axis %d grows %" PRId64
                           " times, which overflows 63 bits",
                           twi_shape_text(&y->x->desc).chars, axis, by);
    y->valid.begin[axis] *= by;
    y->valid.end[axis] *= by;
    return TW_OK;
}

static tw_status divide(twi_moved *y, int axis, int64_t by, tw_error *error)
{
    if (y->shape[axis] % by)
        return twi_invalid(error,
                           "x has shape %s, but for this blocksize axis %d must be a multiple of "
                           "%" PRId64,
                           twi_shape_text(&y->x->desc).chars, axis, by);
    y->shape[axis] /= by;
    y->valid.begin[axis] = y->valid.begin[axis] / by + (y->valid.begin[axis] % by != 0);
    y->valid.end[axis] /= by;
    return TW_OK;
}

typedef tw_status resizer(twi_moved *y, int axis, int64_t by, tw_error *error);

static tw_status check(twi_call *call, int64_t blocksize, resizer *depth, resizer *space,
                       tw_error *error)
{
    twi_moved y = twi_moved_from(&call->in[0]);
    TWI_TRY(check_image(y.x, blocksize, error));
    TWI_TRY(depth(&y, CHANNELS, blocksize * blocksize, error));
    TWI_TRY(space(&y, HEIGHT, blocksize, error));
    TWI_TRY(space(&y, WIDTH, blocksize, error));
    if (!twi_is_all_valid(&y.x->desc, CHANNELS))
        y.valid.end[CHANNELS] = 0;
    return twi_give_moved(&call->out[0], &y, error);
}

static tw_status check_depth_to_space(twi_call *call, tw_error *error)
{
    return check(call, call->op.depth_to_space.blocksize, divide, multiply, error);
}

static tw_status check_space_to_depth(twi_call *call, tw_error *error)
{
    return check(call, call->op.space_to_depth.blocksize, multiply, divide, error);
}

static const char *const modes[] = {[TW_BLOCK_DCR] = "dcr", [TW_BLOCK_CRD] = "crd", NULL};

/* Both members of tw_op have one type. */
static const twi_attribute attributes[twi_attributes_depth_to_space] = {
    TWI_ATTRIBUTE(depth_to_space, blocksize, INTEGER, "1", NULL),
    TWI_ATTRIBUTE(depth_to_space, mode, CHOICE, "dcr", modes),
};

const twi_form twi_form_depth_to_space = {
    .inputs = {TWI_TENSOR("x")},
    .outputs = {TWI_TENSOR("y")},
    .attributes = attributes,
    .check = check_depth_to_space,
};

const twi_form twi_form_space_to_depth = {
    .inputs = {TWI_TENSOR("x")},
    .outputs = {TWI_TENSOR("y")},
    .attributes = attributes,
    .check = check_space_to_depth,
};
