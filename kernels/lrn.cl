/* Local response normalization. The host keeps each run of the walk within a channel, and adds an
 * operand with no buffer whose place is the channel's number. */
#include "kernels/common/access.cl"
#include "kernels/common/place.cl"

enum { X_NUMBER, Y_NUMBER, CHANNEL_NUMBER };

/* The channels that are summed, counted from the element's own; and y = x * (bias + weight * the
 * sum of squares)^-beta. */
struct response {
    long first, last, stride;
    float bias, weight, beta;
};

/* A whole vector if `count` is 0; else so many elements, `step` apart. */
INLINE floats values_at(__global const BITS(T) * x, long step, int count)
{
    return count ? DECODE(T, GATHER(T, x, step, count)) : VALUES_OF(T, LOAD(T, x));
}

INLINE floats respond(struct response response, __global const BITS(T) * x, long step, int count)
{
    floats squares = 0;
    for (long channel = response.first; channel <= response.last; channel++) {
        const floats neighbour = values_at(x + channel * response.stride, step, count);
        squares += neighbour * neighbour;
    }
    return values_at(x, step, count) *
           pow(response.bias + response.weight * squares, (floats)-response.beta);
}

KERNEL void lrn(const struct walk walk, __global const BITS(T) * x, __global BITS(T) * y,
                const long channel_stride, const long last_channel, const long before,
                const long after, const float bias, const float weight, const float beta)
{
    const struct place place = find_place(&walk);
    if (place.idle)
        return;
    long start[WALK_OPERANDS];
    locate(&walk, place.row, start);
    const long channel = start[CHANNEL_NUMBER], begin = place.part * walk.part_length;
    const long first = -min(before, channel), last = min(after, last_channel - channel);
    const struct response response = {first, last, channel_stride, bias, weight, beta};
    const long x_stride = walk.operand[X_NUMBER].stride[0];
    const long y_stride = walk.operand[Y_NUMBER].stride[0];
    x += start[X_NUMBER] + begin * x_stride;
    y += start[Y_NUMBER] + begin * y_stride;

    /* The host keeps a part short, so its columns need only 32 bits. */
    const int end = (int)min(walk.part_length, walk.length - begin), lanes = place.lanes;
    const bool whole =
        IN_VECTORS(T, x, x_stride) && CAN_LOAD(T, x + channel_stride) && IN_VECTORS(T, y, y_stride);
    const int tail = whole ? end & -WIDTH : 0;
    for (int column = place.lane * WIDTH; column < tail; column += lanes * WIDTH)
        STORE_VALUES(T, y + column, respond(response, x + column, 1, 0));
    FOR_EACH_GATHER(int, tail, end, place.lane, lanes) {
        const int count = gathered_count(column, end, lanes);
        SCATTER(T, y + column * y_stride, lanes * y_stride, count,
                ENCODE(T, respond(response, x + column * x_stride, lanes * x_stride, count)));
    }
}

/* lint: 8 -DT=f16 */
