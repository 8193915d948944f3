/* Integers of under 32 bits are computed as ints. WIDEN gives a type's values in its WIDE type, and
 * NARROW keeps the low bits of any integers. */
#ifndef KERNELS_WIDE_CL
#define KERNELS_WIDE_CL

#include "kernels/common/types.cl"

#define WIDE(type) GLUE(WIDE_, type)
#define WIDE_u8 s32
#define WIDE_s8 s32
#define WIDE_u16 s32
#define WIDE_s16 s32
#define WIDE_u32 u32
#define WIDE_s32 s32
#define WIDE_s64 s64
#define WIDE_f16 f32
#define WIDE_bf16 f32
#define WIDE_f32 f32

/* For #if, where NVIDIA's LONG_MAX cannot stand. */
#define IS_SHORT(type) GLUE(SHORT_, BITS(type))
#define SHORT_uchar 1
#define SHORT_ushort 1
#define SHORT_uint 0
#define SHORT_ulong 0

#if ALIGNED && WIDTH == 16

/* Every operand is of bytes, four to a little-endian word. Spelt in words, each takes a GPU one
 * instruction to pick out, and less to put back. */
INLINE int4 byte_of(uint4 packed, int place, bool is_signed)
{
    const uint4 on_top = packed << (24 - 8 * place);
    return is_signed ? as_int4(on_top) >> 24 : as_int4(on_top >> 24);
}

INLINE ints unpack_bytes(uint4 packed, bool is_signed)
{
    ints all;
    all.s048c = byte_of(packed, 0, is_signed);
    all.s159d = byte_of(packed, 1, is_signed);
    all.s26ae = byte_of(packed, 2, is_signed);
    all.s37bf = byte_of(packed, 3, is_signed);
    return all;
}

INLINE uint4 pack_bytes(uints all)
{
    const uint8 pairs = bitselect(all.odd << 8, all.even, (uint8)0xff);
    return bitselect(pairs.odd << 16, pairs.even, (uint4)0xffff);
}

#define WIDEN(type, values) unpack_bytes(as_uint4(values), IS_SIGNED(type))
#define NARROW(type, values) AS(VALUE(type), pack_bytes(AS(uint, values)))

#else

#define WIDEN(type, values) CONVERT(VALUE(WIDE(type)), values)
#define NARROW(type, values) AS(VALUE(type), CONVERT(BITS(type), values))

#endif

#endif
