/* WIDTH pixels, with 16 bits for each.
 *
 * A GPU would give each its own register, so there two share a word, and one instruction serves
 * both. The low half of the vector has the even pixels, and the high half the odd ones. Sums,
 * differences and multiples then need nothing special: carries between the two cancel, so long as
 * both results fit. */
#ifndef KERNELS_PIXELS_CL
#define KERNELS_PIXELS_CL

#include "kernels/common/access.cl"

#if ALIGNED

#if WIDTH == 16
typedef uint8 pixels;
#define AS_PIXELS as_uint8
#define ODD_BEFORE(first, shorts) as_uint4((ushort8)(first, shorts.s89ab, shorts.scd, shorts.se))
#define EVEN_AFTER(shorts, last) as_uint4((ushort8)(shorts.s1234, shorts.s56, shorts.s7, last))
#else
typedef uint4 pixels;
#define AS_PIXELS as_uint4
#define ODD_BEFORE(first, shorts) as_uint2((ushort4)(first, shorts.s45, shorts.s6))
#define EVEN_AFTER(shorts, last) as_uint2((ushort4)(shorts.s12, shorts.s3, last))
#endif

#define EACH(value) ((pixels)((uint)(value) * 0x10001))
#define TIMES(factor, all) ((uint)(factor) * (all))
#define AS_SHORTS(all) AS(ushort, all)
#define SAME_BYTES(value) ((RAW(u8))((uint)(value) * 0x1010101))

INLINE pixels from_bytes(RAW(u8) words)
{
    return (pixels)(words, words >> 8) & EACH(0xff);
}

/* The pixels one place to the left of these, given the first of them; and likewise the right. */
INLINE pixels left_of(pixels all, uchar first)
{
    return (pixels)(ODD_BEFORE((ushort)first, AS_SHORTS(all)), all.lo);
}

INLINE pixels right_of(pixels all, uchar last)
{
    return (pixels)(all.hi, EVEN_AFTER(AS_SHORTS(all), (ushort)last));
}

/* Each must be 0 to 255. */
INLINE VECTOR(uchar) to_u8(pixels all)
{
    return AS(uchar, all.lo | all.hi << 8);
}

/* With a bias, a negative pixel borrows nothing from the other in its word. */
INLINE VECTOR(ushort) to_s16(pixels all)
{
    const pixels apart = (all + EACH(0x8000)) ^ EACH(0x8000);
    pixels in_order;
    in_order.even = (apart.lo & 0xffff) | apart.hi << 16;
    in_order.odd = apart.lo >> 16 | (apart.hi & 0xffff0000);
    return AS(ushort, in_order);
}

INLINE pixels high_product(pixels all, ushort factor)
{
    return TIMES(factor, all & 0xffff) >> 16 | (TIMES(factor, all >> 16) & 0xffff0000);
}

#else

typedef VECTOR(ushort) pixels;
#define EACH(value) ((pixels)(ushort)(value))
#define TIMES(factor, all) (EACH(factor) * (all))
#define AS_PIXELS(all) (all)
#define AS_SHORTS(all) (all)
#define SAME_BYTES(value) ((RAW(u8))(value))

#define from_bytes(bytes) CONVERT(ushort, bytes)
#define to_u8(all) CONVERT(uchar, all)
#define to_s16(all) (all)

#if WIDTH == 16
INLINE pixels left_of(pixels all, uchar first)
{
    return (pixels)((ushort)first, all.s01234567, all.s89ab, all.scd, all.se);
}

INLINE pixels right_of(pixels all, uchar last)
{
    return (pixels)(all.s12345678, all.s9abc, all.sde, all.sf, (ushort)last);
}
#endif

INLINE pixels high_product(pixels all, ushort factor)
{
    return CONVERT(ushort, CONVERT(uint, all) * (uint)factor >> 16);
}

#endif

#if NVIDIA >= 90
#define CHOOSER(name, which) \
    INLINE pixels name(pixels a, pixels b) \
    { \
        union { \
            pixels all; \
            uint at[WIDTH / 2]; \
        } first = {a}, second = {b}, chosen; \
        FOR_EACH(i, WIDTH / 2) \
            asm(#which ".u16x2 %0, %1, %2;" \
                : "=r"(chosen.at[i]) \
                : "r"(first.at[i]), "r"(second.at[i])); \
        return chosen.all; \
    }
#else
#define CHOOSER(name, which) \
    INLINE pixels name(pixels a, pixels b) \
    { \
        return AS_PIXELS(which(AS_SHORTS(a), AS_SHORTS(b))); \
    }
#endif

CHOOSER(darker, min)
CHOOSER(lighter, max)

#endif
