/* To and from the steps of a quantized type, in the few instructions that a GPU has for a byte.
 * The host may define MODEST: no scale is large enough to overflow, or to lose its reciprocal. */
#ifndef KERNELS_STEPS_CL
#define KERNELS_STEPS_CL

#include "kernels/common/wide.cl"

#if ALIGNED && WIDTH == 16

/* Bytes, four to a little-endian word. In 2^23 + zero the lowest byte is the zero point, and in
 * 2^15 + zero the next. With q in its place the float is greater by q - zero. */
INLINE floats steps_from(uint4 q, bool is_signed, floats zero)
{
    const uint4 low = q ^ (is_signed ? 0x80808080 : 0u), high = low >> 16;
    floats origin = zero + (is_signed ? 128 : 0);
    origin.even += 0x1p23f;
    origin.odd += 0x1p15f;
    uints moved = AS(uint, origin);
    moved.s048c = bitselect(moved.s048c, low, (uint4)0xff);
    moved.s159d = bitselect(moved.s159d, low, (uint4)0xff00);
    moved.s26ae = bitselect(moved.s26ae, high, (uint4)0xff);
    moved.s37bf = bitselect(moved.s37bf, high, (uint4)0xff00);
    return AS(float, moved) - origin;
}

#define REAL_OF(type, q, scale, zero) (steps_from(as_uint4(q), IS_SIGNED(type), zero) * (scale))

#else

#define REAL_OF(type, q, scale, zero) (difference(CONVERT(int, q), zero) * (scale))

#endif

/* The step nearest to x, which must not be NaN, in the low bits; the neighbour rule applies. Where
 * the scale is uniform its reciprocal is taken once. Shrinking a large one keeps that normal. */
INLINE uints nearest_step(floats x, floats scale, floats zero, float least, float most)
{
#if MODEST
    const floats shrink = 1;
#else
    const floats shrink = scale > 1 ? (floats)0.25f : (floats)1;
#endif
    const floats steps = x * shrink * (1 / (scale * shrink));
    return AS(uint, LESSER(GREATER(steps, least - zero), most - zero) + ROUNDER + zero);
}

#endif
