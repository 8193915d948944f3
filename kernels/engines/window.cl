/* The windows of pooling, on three spatial axes. The host defines AVERAGE, and adds an operand for
 * each axis whose place is that of a window's first tap. */
#ifndef KERNELS_WINDOW_CL
#define KERNELS_WINDOW_CL

#include "kernels/engines/resample.cl"

enum { DEPTH_NUMBER = OWN_NUMBER, HEIGHT_NUMBER, WIDTH_NUMBER, PLANE_NUMBER };

/* `gap` is the dilation, and `after` the padding at the end. */
struct slide {
    long length, stride;
    int taps, gap, after;
};

#define SLIDE_PARAMETERS(axis) \
    const long axis##_length, const long axis##_stride, const int axis##_taps, \
        const int axis##_gap, const int axis##_after
#define SLIDE(axis) {axis##_length, axis##_stride, axis##_taps, axis##_gap, axis##_after}

#define WINDOW_PARAMETERS \
    RESAMPLE_PARAMETERS, SLIDE_PARAMETERS(depth), SLIDE_PARAMETERS(height), SLIDE_PARAMETERS(width)

/* The taps of a window that fall on x. */
struct span {
    long first; /* its index on the axis */
    long step;  /* in memory */
    int count;
    int counted; /* by a mean */
};

INLINE int taps_within(struct slide slide, long distance)
{
    if (slide.gap > 1 && distance > 0)
        distance = (distance - 1) / slide.gap + 1;
    return (int)min(max(distance, 0L), (long)slide.taps);
}

INLINE struct span span_of(struct slide slide, long start, bool counts_padding)
{
    const int skipped = taps_within(slide, -start);
    struct span span;
    span.first = start + (long)skipped * slide.gap;
    span.step = slide.gap * slide.stride;
    span.count = taps_within(slide, slide.length - start) - skipped;
    span.counted =
        counts_padding ? taps_within(slide, slide.length + slide.after - start) : span.count;
    return span;
}

#define NOTHING (AVERAGE ? 0 : -INFINITY)

INLINE floats fold(floats total, floats term)
{
#if AVERAGE
    return total + term;
#elif !FLOATING
    return GREATER(total, term);
#elif NVIDIA >= 80
    ELEMENTS(float) a = {total}, b = {term};
    FOR_EACH(i, WIDTH)
        asm("max.NaN.f32 %0, %0, %1;" : "+f"(a.at[i]) : "f"(b.at[i]));
    return a.all;
#else
    return term > total || term != term ? term : total;
#endif
}

/* The mean of nothing is NaN, which is quantized as 0 is. */
INLINE VECTOR(BITS(T)) finish(floats total, floats counted, const struct coding *coding)
{
#if AVERAGE
    total /= FLOATING ? counted : GREATER(counted, (floats)1);
#endif
    return bits_of(total * coding->x_scale, coding);
}

#endif
