/* Each reference against values from outside the project. A comment gives the expression that made
 * them; there f is np.float32. The others follow from an operator's definition at a glance. */
#include "tests/judging/cases.h"
#include "validation/case/spelling.h"

static void output_is(const ref_tensor *y, const char *text)
{
    struct elements values;
    struct problem problem;
    tw_dtype dtype = y->type->storage;
    ck_assert_msg(read_elements(text, NULL, dtype, &values, &problem), "%s", problem.text);
    assert_of_case(values.count == ref_count(y));
    for (int64_t i = 0; i < values.count; i++)
        ck_assert_msg(bits_at(y, i) == ref_load(y->type, values.data, i),
                      "%s: element %d is %.9g, not as in %s", latest_line, (int)i, number_at(y, i),
                      text);
    elements_free(&values);
}

/* The last output must have these very bits. */
static void gives(const char *line, const char *values)
{
    const ref_call *call = call_of(case_from("%s", line));
    output_is(&call->out[call->out[1].tensor.type ? 1 : 0].tensor, values);
}

START_TEST(movement_keeps_bits_and_shifts_in_the_zero_point)
{
    gives("copy x.values=0x7fa00001,-0,1e-45", "0x7fa00001,-0,1e-45");
    gives("shift by=2 dtype=f16 x.values=1,0xfd01,-0,8,9", "0,0,1,0xfd01,-0");
    gives("shift by=1 dtype=s64 shape=2x2 x.values=9007199254740993,2,-3,4",
          "0,9007199254740993,0,-3");
    gives("shift by=0 x.values=1,2", "1,2");
    gives("shift by=9223372036854775807 x.values=1,2", "0,0");
    gives("shift by=1 dtype=qs8 x.zero=-5 x.values=1,2", "-5,1");
    gives("shift by=1 dtype=qu8 shape=2x2 x.axis=0 x.zero=7,9 x.values=1,2,3,4", "7,1,9,3");
}
END_TEST

START_TEST(comparisons_follow_ieee_754)
{
    /* 255 * np.equal(a, b), and so on */
#define PAIRS " a.values=1,2,3,nan,2,nan,-0,inf,1e-45 b.values=2,2,2,1,nan,nan,0,inf,0"
    gives("equal" PAIRS, "0,255,0,0,0,0,255,255,0");
    gives("not_equal" PAIRS, "255,0,255,255,255,255,0,0,255");
    gives("greater" PAIRS, "0,0,255,0,0,0,0,0,255");
    gives("greater_or_equal" PAIRS, "0,255,255,0,0,0,255,255,255");
    gives("less" PAIRS, "255,0,0,0,0,0,0,0,0");
    gives("less_or_equal" PAIRS, "255,255,0,0,0,0,255,255,0");
}
END_TEST

START_TEST(integers_are_compared_in_full)
{
    gives("greater dtype=s64 a.values=9007199254740993,-1 b.values=9007199254740992,1", "255,0");
    gives("greater dtype=u32 a.values=4294967295,16777217 b.values=1,16777216", "255,255");
    gives("less dtype=s8 a.values=-128,127 b.values=127,-128 y.dtype=bool", "1,0");
}
END_TEST

START_TEST(comparisons_broadcast_either_way)
{
    gives("greater a.shape=2x1 a.values=2,5 b.values=1,3,6", "255,0,0,255,255,0");
    gives("less a.shape=scalar a.values=2 b.values=1,3", "0,255");
    /* 255 * (np.reshape([1, 5, 3, 7], (2, 1, 2)) > np.reshape([2, 4, 6], (3, 1))) */
    gives("greater a.shape=2x1x2 a.values=1,5,3,7 b.shape=3x1 b.values=2,4,6",
          "0,255,0,255,0,0,255,255,0,255,0,255");
}
END_TEST

START_TEST(quantized_values_are_compared_in_f32)
{
    gives("equal dtype=qu8 a.values=20 a.scale=0.5 a.zero=10 b.values=5", "255");
    /* 255 * (f(a) * f(0.1) == f(b) * f(0.3)); in double none is equal */
    gives("equal dtype=qu8 a.values=3,9,15,21,27 a.scale=0.1 b.values=1,3,5,7,9 b.scale=0.3",
          "255,255,255,255,255");
    gives("equal dtype=qs16 a.values=2 a.scale=3e38 b.values=3 b.scale=3e38", "255");
    gives("equal dtype=qu8 a.shape=2x1 a.values=4,4 a.axis=0 a.scale=1,2 b.values=4,8",
          "255,0,0,255");
}
END_TEST

START_TEST(quantize_divides_in_f32_and_rounds_to_even)
{
    gives("quantize x.values=0.5,1.5,2.5,2.9,5e9,-5e9,inf,-inf", "0,2,2,3,255,0,255,0");
    gives("quantize x.values=nan,-0.5,-1.5,0.5 y.dtype=qs8 y.zero=-3", "-3,-3,-5,-3");
    /* np.rint(f(x) / f(0.1)); a quotient in double gives 2,2,3,4,6,7,9 */
    gives("quantize x.values=0.15,0.25,0.35,0.45,0.55,0.75,0.95 y.scale=0.1", "2,2,4,4,6,8,10");
    /* np.clip(np.rint(f(np.float16(x)) / f(0.003)) - 100, -32768, 32767) */
    gives("quantize dtype=f16 x.values=1.1,-97,99 y.dtype=qs16 y.scale=0.003 y.zero=-100",
          "267,-32433,32767");
    gives("quantize shape=2x2x2 x.values=8,8,8,8,8,8,8,8 y.axis=-2 y.scale=2,4 y.zero=0,10",
          "4,4,12,12,4,4,12,12");
}
END_TEST

START_TEST(dequantize_multiplies_in_f32)
{
    /* f(q - 30000) * f(0.1), and that .astype(np.float16) and .astype(ml_dtypes.bfloat16) */
#define STEPS "dequantize dtype=qu16 x.values=0,30000,30009,65535 x.zero=30000 x.scale=0.1"
    gives(STEPS, "-3000,0,0.90000004,3553.5");
    gives(STEPS " y.dtype=f16", "0xe9dc,0x0000,0x3b33,0x6af1");
    gives(STEPS " y.dtype=bf16", "0xc53c,0x0000,0x3f66,0x455e");
    gives("dequantize dtype=qs8 x.values=-128,127 x.scale=3e38", "-inf,inf");
    gives("dequantize shape=2x2 x.values=1,1,3,3 x.axis=1 x.scale=2,5 x.zero=0,2", "2,-5,6,5");
}
END_TEST

START_TEST(minmax_keeps_infinities_and_ignores_nan)
{
    gives("minmax shape=4x1x1x3 x.values=3,1,2,nan,-4,-5,inf,0,-inf,nan,nan,nan",
          "1,3,-5,-4,-inf,inf,0,0");
    gives("minmax shape=2x1x2x1 x.values=1,2,4,3", "1,2,3,4");
    gives("minmax shape=2x0x1x1", "0,0,0,0");
}
END_TEST

START_TEST(quantize_minmax_rounds_each_step_to_f32)
{
#define FIVE "quantize_minmax x.shape=1x1x5 "
    gives(FIVE "x.values=-1,0,0.5,1,2 range.values=-1,1", "0,128,192,255,255");
    gives(FIVE "x.values=0.25,0.5,7,-1,nan range.values=3,3", "64,128,255,0,0");
    gives(FIVE "x.values=2,0,0.5,1,-1 range.values=1,-1", "0,128,64,0,255");
    gives(FIVE "x.values=-1,0,1,inf,-inf range.values=0,inf", "0,0,0,0,0");
    gives(FIVE "x.values=-1,0,1,inf,-inf range.values=nan,1", "0,0,0,0,0");
    /* np.trunc((f(x) - f(0.1)) / (f(0.7) - f(0.1)) * 256); in double it is 31,79,95,175,207 */
    gives(FIVE "x.values=0.175,0.2875,0.325,0.5125,0.5875 range.values=0.1,0.7",
          "32,80,96,176,208");
    /* np.trunc((f(x) / 2 + f(3e38) / 2) / f(3e38) * 256).clip(0, 255) */
    gives(FIVE "x.values=-3e38,-1e38,0,2e38,3e38 range=none", "0,85,128,213,255");
    gives("quantize_minmax shape=2x1x1x3 x.values=0,1,4,10,20,nan range=none", "0,64,255,0,255,0");
}
END_TEST

START_TEST(normalization_is_the_true_value_rounded)
{
    /* mpmath at 100 digits: (x - mean) / sqrt(fsum((x - mean)**2) / len(x) + f(epsilon)) */
    gives("mean_stddev_norm x.values=10000,10001,10002", "-1.2247449,0,1.2247449");
    gives("mean_stddev_norm x.values=0.1,-2,3.7 epsilon=0.5", "-0.20344712,-1.057925,1.2613721");
    gives("mean_stddev_norm x.values=0,1e-4,3e-4", "-0.8340576,-0.20851445,1.0425721");
    gives("mean_stddev_norm x.values=3e38,-3e38,1e38", "1.069045,-1.3363062,0.26726124");
    gives("mean_stddev_norm x.values=0,1e-45,4e-45", "-1.8684e-41,-4.67e-42,2.3355e-41");
    gives("mean_stddev_norm x.values=1e30,1.0000001e30,1e30", "-0.70710677,1.4142135,-0.70710677");
    gives("mean_stddev_norm dtype=bf16 x.values=1,2,4", "0xbf89,0xbe89,0x3fab");
    gives("mean_stddev_norm dtype=f16 x.values=-300,300", "-1,1");
    gives("mean_stddev_norm x.values=0,0,0,0,5", "-0.5,-0.5,-0.5,-0.5,2");
}
END_TEST

START_TEST(a_constant_row_is_zero_and_one_that_is_not_finite_is_nan)
{
    gives("mean_stddev_norm shape=4x3 x.values=0.1,0.1,0.1,1,nan,2,1,2,inf,3e38,3e38,3e38",
          "0,0,0,nan,nan,nan,nan,nan,nan,0,0,0");
    gives("mean_stddev_norm shape=2x1 x.values=7,-inf", "0,nan");
}
END_TEST

START_TEST(magnitudes_are_exact_and_saturate)
{
    /* min((math.isqrt(4 * (gx**2 + gy**2)) + 1) // 2, the largest), and min(abs(gx) + abs(gy), it)
     */
#define SHORT \
    "magnitude_phase phase=none gx.values=0,1,-2,1000,-32768,9 gy.values=0,1,3,-1,-32768,3"
#define LONG                                                                                  \
    "magnitude_phase phase=none dtype=s32 gx.values=60000,1073741824,1073741823,-2147483648 " \
    "gy.values=80000,32768,32768,-2147483648"
    gives(SHORT, "0,1,4,1000,32767,9");
    gives(SHORT " norm=l1", "0,2,5,1001,32767,12");
    gives(LONG, "100000,1073741824,1073741824,2147483647");
    gives(LONG " norm=l1", "140000,1073774592,1073774591,2147483647");
}
END_TEST

START_TEST(phases_are_rounded_or_truncated)
{
#define COMPASS \
    "magnitude_phase gx.values=0,1,1,0,-1,-1,-32768,0,1 gy.values=0,0,1,1,1,0,-32768,-1,-1"
    gives(COMPASS, "0,0,32,64,96,128,160,192,224");
    gives(COMPASS " angle=unsigned", "0,0,45,90,135,180,45,90,135");
    /* mpmath, for t = atan2(gy, gx): nint(t * 128 / pi) % 256, and floor(degrees(t) % 180) */
#define OTHERS                                                                     \
    "magnitude_phase dtype=s32 gx.values=1000,60000,-7,-7,-2147483648,2147483647 " \
    "gy.values=-1,80000,2,-2,-1,2147483646"
    gives(OTHERS, "0,38,117,139,128,32");
    gives(OTHERS " angle=unsigned", "179,53,164,15,0,44");
}
END_TEST

static void derives(const char *line, const char *wanted)
{
    const ref_tensor *y = &call_of(case_from("%s", line))->out[0].tensor;
    char text[128];
    int length = snprintf(text, sizeof text, "%s", y->type->name);
    for (int axis = 0; axis < y->rank; axis++)
        length += snprintf(text + length, sizeof text - (size_t)length, " %d[%d:%d]",
                           (int)y->shape[axis], (int)y->valid.begin[axis], (int)y->valid.end[axis]);
    ck_assert_str_eq(text, wanted);
}

START_TEST(shapes_and_types_are_derived)
{
    /* np.broadcast_shapes */
    derives("less a.shape=4x1x7 b.shape=3x7", "u8 4[0:4] 3[0:3] 7[0:7]");
    derives("less a.shape=1 b.shape=2x0 y.dtype=bool", "bool 2[0:2] 0[0:0]");
    derives("less shape=scalar", "u8");
    derives("minmax shape=5x6x7", "f32 1[0:1] 2[0:2]");
    derives("minmax shape=2x3x5x6x7", "f32 6[0:6] 2[0:2]");
    derives("quantize shape=3", "qu8 3[0:3]");
    derives("dequantize shape=3", "f32 3[0:3]");
    derives("shift dtype=qs16 shape=3 x.scale=2", "qs16 3[0:3]");
    derives("magnitude_phase dtype=s32 shape=3", "s32 3[0:3]");
}
END_TEST

START_TEST(valid_regions_are_intersected_but_not_along_a_broadcast)
{
    derives("less shape=4x9 a.valid=0:3,2:9 b.valid=1:4,0:7", "u8 4[1:3] 9[2:7]");
    derives("less a.shape=4x1 b.shape=9 a.valid=1:2,0:0 b.valid=3:5", "u8 4[1:2] 9[3:5]");
    derives("magnitude_phase shape=9 gx.valid=1:9 gy.valid=0:4", "s16 9[1:4]");
    derives("quantize_minmax shape=1x2x9 x.valid=0:1,1:2,3:4", "u8 1[0:1] 2[1:2] 9[3:4]");
    derives("mean_stddev_norm shape=4x9 x.valid=1:2,3:5", "f32 4[0:4] 9[0:9]");
}
END_TEST

SUITE("references", movement_keeps_bits_and_shifts_in_the_zero_point, comparisons_follow_ieee_754,
      integers_are_compared_in_full, comparisons_broadcast_either_way,
      quantized_values_are_compared_in_f32, quantize_divides_in_f32_and_rounds_to_even,
      dequantize_multiplies_in_f32, minmax_keeps_infinities_and_ignores_nan,
      quantize_minmax_rounds_each_step_to_f32, normalization_is_the_true_value_rounded,
      a_constant_row_is_zero_and_one_that_is_not_finite_is_nan, magnitudes_are_exact_and_saturate,
      phases_are_rounded_or_truncated, shapes_and_types_are_derived,
      valid_regions_are_intersected_but_not_along_a_broadcast)
