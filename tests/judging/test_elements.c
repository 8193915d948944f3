/* Stored elements. The tables come from NumPy and ml_dtypes. */
#include <math.h>

#include "reference/element.h"
#include "tests/harness.h"
#include "validation/support/problem.h"
#include "validation/support/random.h"

#define F16 tw_dtype_describe(TW_F16)
#define BF16 tw_dtype_describe(TW_BF16)
#define F32 tw_dtype_describe(TW_F32)

struct pair {
    double value;
    uint64_t bits;
};

static void all_encode(ref_type type, const struct pair pairs[], int count)
{
    for (int i = 0; i < count; i++) {
        ck_assert_uint_eq(ref_encode(type, pairs[i].value), pairs[i].bits);
        ck_assert_uint_eq(ref_encode(type, -pairs[i].value), pairs[i].bits | 0x8000);
    }
}

START_TEST(f16_rounds_as_numpy_does)
{
    /* np.float64(value).astype(np.float16).view(np.uint16) */
    static const struct pair pairs[] = {{0, 0x0000},
                                        {0.1, 0x2e66},
                                        {1, 0x3c00},
                                        {0x1.002p0, 0x3c00},
                                        {0x1.00200000001p0, 0x3c01},
                                        {0x1.006p0, 0x3c02},
                                        {0x1.ffep0, 0x4000},
                                        {0x1p-25, 0x0000},
                                        {0x1.00001p-25, 0x0001},
                                        {0x3p-25, 0x0002},
                                        {0x1.ffcp-15, 0x0400},
                                        {0x1p-14, 0x0400},
                                        {65504, 0x7bff},
                                        {65519.999, 0x7bff},
                                        {65520, 0x7c00},
                                        {1e300, 0x7c00},
                                        {1e-300, 0x0000},
                                        {INFINITY, 0x7c00}};
    all_encode(F16, pairs, COUNT(pairs));
}
END_TEST

START_TEST(bf16_rounds_as_ml_dtypes_does)
{
    /* np.float32(value).astype(ml_dtypes.bfloat16).view(np.uint16) */
    static const struct pair pairs[] = {{0, 0x0000},
                                        {0.1, 0x3dcd},
                                        {1, 0x3f80},
                                        {0x1.01p0, 0x3f80},
                                        {0x1.010002p0, 0x3f81},
                                        {0x1.03p0, 0x3f82},
                                        {0x1.ffp0, 0x4000},
                                        {0x1p-134, 0x0000},
                                        {0x1.1p-134, 0x0001},
                                        {0x3p-134, 0x0002},
                                        {0x1.fep-127, 0x0080},
                                        {0x1p-126, 0x0080},
                                        {0x1.fep127, 0x7f7f},
                                        {0x1.fefffep127, 0x7f7f},
                                        {0x1.ffp127, 0x7f80},
                                        {1e300, 0x7f80},
                                        {INFINITY, 0x7f80}};
    all_encode(BF16, pairs, COUNT(pairs));
}
END_TEST

/* Through the bits of an f32, where the reference goes through arithmetic. */
static double widen(ref_type type, uint32_t bits)
{
    const bool is_f16 = type == F16, special = (bits & 0x7c00) == 0x7c00;
    const uint32_t word =
        is_f16 ? (bits & 0x8000) << 16 | (bits & 0x7fff) << 13 | (special ? 0x7f800000 : 0)
               : bits << 16;
    float value;
    memcpy(&value, &word, sizeof value);
    return is_f16 ? value * 0x1p112 : value;
}

static bool survives(ref_type type, uint32_t bits)
{
    const double value = ref_decode(type, bits), wanted = widen(type, bits);
    if (isnan(wanted))
        return isnan(value) && isnan(widen(type, (uint32_t)ref_encode(type, value)));
    return value == wanted && ref_encode(type, value) == bits;
}

START_TEST(all_65536_values_decode_and_come_back)
{
    for (uint32_t bits = 0; bits <= UINT16_MAX; bits++)
        if (!survives(F16, bits) || !survives(BF16, bits))
            ck_abort_msg("0x%04x", bits);
}
END_TEST

static void midpoints_round_to_even(ref_type type, uint32_t largest)
{
    for (uint32_t bits = 0; bits < largest; bits++) {
        const double middle = (widen(type, bits) + widen(type, bits + 1)) / 2;
        if (ref_encode(type, middle) != bits + bits % 2 ||
            ref_encode(type, nextafter(middle, 0)) != bits ||
            ref_encode(type, nextafter(middle, INFINITY)) != bits + 1)
            ck_abort_msg("%s after 0x%04x", type->name, bits);
    }
}

START_TEST(every_tie_goes_to_even_and_nothing_is_rounded_twice)
{
    midpoints_round_to_even(F16, 0x7bff);
    midpoints_round_to_even(BF16, 0x7f7f);
}
END_TEST

START_TEST(a_nan_is_stored_the_same_on_every_machine)
{
    ck_assert_uint_eq(ref_encode(F32, -NAN), 0x7fc00000);
    ck_assert_uint_eq(ref_encode(F16, -NAN), 0x7e00);
    ck_assert_uint_eq(ref_encode(BF16, -NAN), 0x7fc0);
}
END_TEST

static int64_t stored(tw_dtype dtype, double value)
{
    ref_type type = tw_dtype_describe(dtype);
    return ref_integer(type, ref_encode(type, value));
}

START_TEST(integers_round_to_even_and_saturate)
{
    ck_assert_int_eq(stored(TW_S8, -2.5), -2);
    ck_assert_int_eq(stored(TW_S8, -3.5), -4);
    ck_assert_int_eq(stored(TW_S8, 127.5), 127);
    ck_assert_int_eq(stored(TW_U8, -0.6), 0);
    ck_assert_int_eq(stored(TW_BOOL, 2), 1);
    ck_assert_int_eq(stored(TW_U32, 5e9), UINT32_MAX);
    ck_assert_int_eq(stored(TW_S32, NAN), 0);
    ck_assert_int_eq(stored(TW_S64, 0x1p63), INT64_MAX);
    ck_assert_int_eq(stored(TW_S64, -INFINITY), INT64_MIN);
    ck_assert_uint_eq(ref_encode(tw_dtype_describe(TW_S16), -1), 0xffff);
}
END_TEST

START_TEST(ordinals_count_neighbours)
{
    ck_assert_int_eq(ref_ordinal(F32, 0x80000000), 0);
    for (uint64_t i = 0; i < 1000; i++) {
        const uint64_t bits = random_at(1, i) & UINT32_MAX;
        const float value = (float)ref_decode(F32, bits);
        if (isfinite(value))
            ck_assert(ref_decode(F32, ref_from_ordinal(F32, ref_ordinal(F32, bits) + 1)) ==
                      nextafterf(value, INFINITY));
    }
}
END_TEST

SUITE("elements", f16_rounds_as_numpy_does, bf16_rounds_as_ml_dtypes_does,
      all_65536_values_decode_and_come_back, every_tie_goes_to_even_and_nothing_is_rounded_twice,
      a_nan_is_stored_the_same_on_every_machine, integers_round_to_even_and_saturate,
      ordinals_count_neighbours)
