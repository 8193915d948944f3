/* max_pool and average_pool in any layout. The elements of a vector share a window, so vectors lie
 * across channels; where y has a spatial axis innermost, and for indices, WIDTH is 1. With INDEXED,
 * the last operand counts batches and channels. */
#include "kernels/engines/window.cl"

struct window {
    struct span depth, height, width;
};

/* The tap that is chosen so far, counted from the first one on x. */
struct tap {
    int depth, height, width;
};

INLINE floats fold_window(const struct window *window, __global const BITS(T) * x, long step,
                          int count, const struct coding *coding, struct tap *chosen)
{
    floats total = NOTHING;
    for (int d = 0; d < window->depth.count; d++, x += window->depth.step) {
        __global const BITS(T) *row = x;
        for (int h = 0; h < window->height.count; h++, row += window->height.step) {
            __global const BITS(T) *at = row;
            for (int w = 0; w < window->width.count; w++, at += window->width.step) {
                const floats term = terms_of(bits_at(at, step, count), coding);
#if INDEXED && WIDTH == 1
                if (total == total && !(term <= total))
                    *chosen = (struct tap){d, h, w};
#endif
                total = fold(total, term);
            }
        }
    }
    return total;
}

/* `flag` is count_include_pad, or storage_order. */
KERNEL void pool(WINDOW_PARAMETERS, const int flag)
{
    const struct slide depth = SLIDE(depth), height = SLIDE(height), width = SLIDE(width);
    const struct part part = find_part(&walk);
    const long step = part.stride[X_NUMBER];
    const bool in_vectors = step == 1 && KEEPS_ALIGNED(depth.stride | height.stride | width.stride);
    FOR_EACH_COLUMN(part) {
        const int slid = WIDTH == 1 ? column : 0, count = count_at(&part, column);
        const struct window window = {span_of(depth, PLACE_OF(part, DEPTH_NUMBER, slid), flag),
                                      span_of(height, PLACE_OF(part, HEIGHT_NUMBER, slid), flag),
                                      span_of(width, PLACE_OF(part, WIDTH_NUMBER, slid), flag)};
        __global const BITS(T) *corner =
            x + PLACE_OF(part, X_NUMBER, column) + window.depth.first * depth.stride +
            window.height.first * height.stride + window.width.first * width.stride;
        const struct coding coding = coding_at(constants, x_zeros, y_zeros, &part, column);
        struct tap chosen = {0, 0, 0};
        floats total = NOTHING;
        if (WIDTH == 1 || (in_vectors && count == WIDTH && CAN_LOAD(T, corner)))
            total = fold_window(&window, corner, 1, 0, &coding, &chosen);
        else if (TAILS)
            total = fold_window(&window, corner, step, count, &coding, &chosen);
        const float counted =
            (float)window.depth.counted * window.height.counted * window.width.counted;
        put_bits(&part, y, column, finish(total, counted, &coding));
#if INDEXED
        const long d = window.depth.first + (long)chosen.depth * depth.gap;
        const long h = window.height.first + (long)chosen.height * height.gap;
        const long w = window.width.first + (long)chosen.width * width.gap;
        const long plane = PLACE_OF(part, PLANE_NUMBER, column);
        indices[PLACE_OF(part, INDICES_NUMBER, column)] =
            !window.depth.count || !window.height.count || !window.width.count ? -1
            : flag ? ((plane * width.length + w) * height.length + h) * depth.length + d
                   : ((plane * depth.length + d) * height.length + h) * width.length + w;
#endif
    }
}

/* lint: 8 -DT=f16 -DFLOATING=1 -DSCALED=0 -DAVERAGE=0 -DINDEXED=0 */
/* lint: 16 -DT=s8 -DFLOATING=0 -DSCALED=2 -DAVERAGE=1 -DINDEXED=0 */
/* lint: 1 -DT=u8 -DFLOATING=0 -DSCALED=0 -DAVERAGE=0 -DINDEXED=1 */
