/* For operators that dequantize, compute and quantize. Scales and zero points come as floats. */
#ifndef KERNELS_QUANTIZED_CL
#define KERNELS_QUANTIZED_CL

#include "kernels/common/types.cl"

#define DEQUANTIZE(q, scale, zero) (difference(CONVERT(int, q), zero) * (scale))

/* Under the neighbour rule, so the division need not be correctly rounded. */
#define QUANTIZE(type, x, scale, zero) \
    CONVERT(VALUE(type), quantize_within(x, scale, zero, LEAST(type), MOST(type)))

INLINE ints quantize_within(floats x, floats scale, floats zero, float least, float most)
{
    const floats steps = x == x ? x / scale : (floats)0;
    return round_to_even(LESSER(GREATER(steps, least - zero), most - zero)) + round_to_even(zero);
}

#endif
