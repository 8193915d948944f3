/* The movements between the channels of an NCHW tensor and blocks of its pixels. */
#include "reference/moving.h"

enum { C = 1, H, W };

/* Each channel of y comes from several of x, or from a part of one. */
static ref_tensor *describe_channels(ref_call *call, int64_t channels)
{
    ref_tensor *y = ref_describe_moved(call, 0);
    ref_set_axis(y, C, channels);
    if (!ref_is_all_valid(&call->in[0], C))
        y->valid.end[C] = 0;
    return y;
}

static void derive_depth_to_space(ref_call *call)
{
    const int64_t size = call->op.depth_to_space.blocksize;
    ref_tensor *y = describe_channels(call, call->in[0].shape[C] / (size * size));
    for (int axis = H; axis <= W; axis++) {
        y->shape[axis] *= size;
        y->valid.begin[axis] *= size;
        y->valid.end[axis] *= size;
    }
}

static bool from_depth(const ref_call *call, ref_move *move)
{
    const int64_t size = call->op.depth_to_space.blocksize, *to = move->to;
    const int64_t in_block = to[H] % size * size + to[W] % size;
    move->from[C] = call->op.depth_to_space.mode == TW_BLOCK_DCR
                        ? in_block * call->out[0].tensor.shape[C] + to[C]
                        : to[C] * size * size + in_block;
    move->from[H] = to[H] / size;
    move->from[W] = to[W] / size;
    return true;
}

static void depth_to_space(ref_call *call)
{
    ref_rearrange(call, from_depth, 0);
}

/* A block is valid if all of it is. */
static void derive_space_to_depth(ref_call *call)
{
    const int64_t size = call->op.space_to_depth.blocksize;
    ref_tensor *y = describe_channels(call, call->in[0].shape[C] * size * size);
    for (int axis = H; axis <= W; axis++) {
        y->valid.begin[axis] =
            y->shape[axis] / size - (y->shape[axis] - y->valid.begin[axis]) / size;
        y->valid.end[axis] /= size;
        y->shape[axis] /= size;
    }
}

static bool from_space(const ref_call *call, ref_move *move)
{
    const int64_t size = call->op.space_to_depth.blocksize, *to = move->to;
    const int64_t channels = call->in[0].shape[C];
    const bool block_first = call->op.space_to_depth.mode == TW_BLOCK_DCR;
    const int64_t in_block = block_first ? to[C] / channels : to[C] % (size * size);
    move->from[C] = block_first ? to[C] % channels : to[C] / (size * size);
    move->from[H] = to[H] * size + in_block / size;
    move->from[W] = to[W] * size + in_block % size;
    return true;
}

static void space_to_depth(ref_call *call)
{
    ref_rearrange(call, from_space, 0);
}

const ref_twin ref_depth_to_space = {derive_depth_to_space, depth_to_space};
const ref_twin ref_space_to_depth = {derive_space_to_depth, space_to_depth};
