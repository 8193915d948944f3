/* What each fill promises. test_gen.c pins the values themselves. */
#include "tests/judging/cases.h"

static const char *const floats[] = {"f32", "f16", "bf16"};

#define INPUT(...) (&call_of(case_from(__VA_ARGS__))->in[0])

static bool holds(const ref_tensor *x, uint64_t bits)
{
    for (int64_t i = 0; i < ref_count(x); i++)
        if (bits_at(x, i) == bits)
            return true;
    return false;
}

START_TEST(uniform_floats_spread_evenly_from_minus_4_to_4)
{
    int bins[8] = {0};
    const ref_tensor *x = INPUT("copy shape=8000");
    for (int64_t i = 0; i < ref_count(x); i++) {
        assert_of_case(fabs(number_at(x, i)) < 4);
        bins[(int)(number_at(x, i) + 4)]++;
    }
    for (int i = 0; i < COUNT(bins); i++)
        ck_assert(bins[i] > 850 && bins[i] < 1150);
}
END_TEST

START_TEST(uniform_data_reaches_every_step_of_a_quantizer)
{
    static const char *const lines[] = {"quantize y.scale=1e-9 y.zero=30", "copy dtype=u8",
                                        "quantize_minmax range=auto",
                                        "quantize_minmax range=auto fill=offset"};
    for (int i = 0; i < COUNT(lines); i++) {
        const ref_tensor *y = &call_of(case_from("%s shape=1x100x100", lines[i]))->out[0].tensor;
        for (uint64_t step = 0; step < 256; step++)
            assert_of_case(holds(y, step));
    }
}
END_TEST

START_TEST(wide_has_every_exponent_of_either_sign_and_is_finite)
{
    for (int type = 0; type < COUNT(floats); type++) {
        bool seen[512] = {0};
        const ref_tensor *x = INPUT("copy dtype=%s shape=10000 fill=wide", floats[type]);
        const int shift = ref_fraction_bits(x->type), fields = 1 << (8 * x->type->bytes - shift);
        for (int64_t i = 0; i < ref_count(x); i++)
            seen[bits_at(x, i) >> shift] = true;
        for (int field = 0; field < fields; field++)
            assert_of_case(seen[field] == ((field + 1) % (fields / 2) != 0));
    }
}
END_TEST

START_TEST(edges_has_the_limits_of_every_type)
{
    static const double specials[] = {0, INFINITY, 0.5, 1};
    for (tw_dtype dtype = TW_BOOL; tw_dtype_describe(dtype); dtype++) {
        ref_type type = tw_dtype_describe(dtype);
        const ref_tensor *x = INPUT("copy dtype=%s shape=20000 fill=edges", type->name);
        const uint64_t infinity = ref_encode(type, INFINITY);
        assert_of_case(holds(x, infinity) && holds(x, infinity - 1) && holds(x, 1) &&
                       holds(x, ref_encode(type, -INFINITY)));
        for (int i = 0; i < COUNT(specials); i++)
            assert_of_case(holds(x, ref_encode(type, specials[i])) &&
                           holds(x, ref_encode(type, -specials[i])));
        assert_of_case(holds(x, ref_encode(type, NAN)));
    }
}
END_TEST

START_TEST(edges_keeps_every_other_row_finite)
{
    const ref_tensor *x = INPUT("copy shape=8x300 fill=edges");
    bool spoilt[8] = {0};
    for (int64_t i = 0; i < ref_count(x); i++)
        spoilt[i / 300] |= !isfinite(number_at(x, i));
    for (int row = 0; row < COUNT(spoilt); row++)
        ck_assert(spoilt[row] == (row % 2 == 0));
}
END_TEST

START_TEST(edges_has_equal_and_neighbouring_pairs)
{
    const ref_call *call = call_of(case_from("less dtype=s64 shape=1000 fill=edges"));
    int equal = 0, next = 0;
    for (int64_t i = 0; i < ref_count(&call->in[0]); i++) {
        equal += bits_at(&call->in[0], i) == bits_at(&call->in[1], i);
        next += bits_at(&call->in[0], i) + 1 == bits_at(&call->in[1], i);
    }
    ck_assert(equal > 100 && next > 30);
    call = call_of(case_from("equal dtype=qu16 shape=1000 fill=edges b.scale=0.5 b.zero=999"));
    equal = 0;
    for (int64_t i = 0; i < ref_count(&call->in[0]); i++)
        equal += bits_at(&call->out[0].tensor, i) != 0;
    ck_assert_int_gt(equal, 50);
}
END_TEST

START_TEST(edges_has_the_ties_of_a_quantizer)
{
    const ref_tensor *x = INPUT("quantize shape=1000 y.scale=0.125 y.zero=100 fill=edges");
    int ties = 0;
    for (int64_t i = 0; i < ref_count(x); i++)
        ties += fabs(fmod(number_at(x, i) * 8, 1)) == 0.5;
    ck_assert_int_gt(ties, 200);
    ck_assert(holds(x, ref_encode(x->type, 155.5 / 8)) &&
              holds(x, ref_encode(x->type, -100.5 / 8)));
}
END_TEST

START_TEST(offset_rows_have_a_large_mean_and_a_small_spread)
{
    for (int type = 0; type < COUNT(floats); type++)
        for (int width = 50; width <= 50000; width *= 10) {
            const ref_tensor *x = INPUT("copy dtype=%s shape=%d fill=offset", floats[type], width);
            double least = INFINITY, most = 0;
            for (int64_t i = 0; i < ref_count(x); i++) {
                least = fmin(least, fabs(number_at(x, i)));
                most = fmax(most, fabs(number_at(x, i)));
            }
            assert_of_case(least > 7000 && most > least && most - least < least / (type ? 8 : 100));
        }
}
END_TEST

START_TEST(constant_is_one_value_that_the_seed_picks)
{
    uint64_t previous = 0;
    for (int seed = 0; seed < 20; seed++) {
        const ref_tensor *x = INPUT("copy shape=3x5 fill=constant seed=%d", seed);
        for (int64_t i = 0; i < ref_count(x); i++)
            ck_assert_uint_eq(bits_at(x, i), bits_at(x, 0));
        ck_assert_uint_ne(bits_at(x, 0), previous);
        previous = bits_at(x, 0);
    }
}
END_TEST

static bool fits(ref_type type, double value)
{
    return ref_decode(type, ref_encode(type, value)) == value;
}

/* Whole numbers whose magnitudes add up to 2^24 or less are exact in f32 in any order. */
START_TEST(exact_sums_are_exact_in_f32_but_not_in_f16)
{
    static const int widths[] = {1, 2, 3, 4, 101, 1000, 70001};
    for (int type = 0; type < COUNT(floats); type++)
        for (int width = 0; width < COUNT(widths); width++) {
            const ref_tensor *x = INPUT("copy dtype=%s shape=%d fill=exact seed=%d", floats[type],
                                        widths[width], width);
            double sum = 0, magnitudes = 0;
            bool whole = true, within_f16 = true;
            for (int64_t i = 0; i < ref_count(x); i++) {
                const double term = number_at(x, i);
                whole &= term != 0 && term == rint(term);
                sum += term;
                magnitudes += fabs(term);
                within_f16 &= fits(tw_dtype_describe(TW_F16), sum);
            }
            assert_of_case(whole && magnitudes <= 0x1p24 && sum != 0 && fits(x->type, sum));
            assert_of_case(widths[width] < 100 || !within_f16);
        }
    assert_of_case(!holds(INPUT("copy dtype=qu8 x.zero=10 shape=2000 fill=exact"), 10));
}
END_TEST

START_TEST(sparse_has_a_few_full_values_and_both_ends)
{
    static const char *const kinds[] = {"dtype=f32", "dtype=bf16", "dtype=qu8 x.zero=101"};
    for (int kind = 0; kind < COUNT(kinds); kind++) {
        const ref_tensor *x = INPUT("copy %s shape=400x100 fill=sparse", kinds[kind]);
        const uint64_t neutral = (uint64_t)ref_zero_at(x, 0);
        for (int64_t start = 0; start < ref_count(x); start += 100) {
            int values = 0;
            bool full = true;
            for (int64_t i = start; i < start + 100; i++) {
                values += bits_at(x, i) != neutral;
                full &= bits_at(x, i) == neutral || bits_at(x, i) & 1 || !x->type->is_float;
            }
            assert_of_case(full && values > 2 && values <= 6);
            assert_of_case(bits_at(x, start) != neutral && bits_at(x, start + 99) != neutral);
        }
    }
}
END_TEST

START_TEST(step_changes_once_in_the_middle_half_of_each_row)
{
    const ref_tensor *x = INPUT("copy shape=400x100 fill=step");
    for (int64_t start = 0; start < ref_count(x); start += 100) {
        int changes = 0;
        for (int64_t i = start + 1; i < start + 100; i++)
            changes += bits_at(x, i) != bits_at(x, i - 1);
        assert_of_case(changes == 1 && bits_at(x, start + 25) != bits_at(x, start + 75));
    }
}
END_TEST

/* Counts the different numbers that two inputs make, at `shift` bits for the second. */
static int count_pairs(const char *line, int shift)
{
    static bool seen[1 << 16];
    memset(seen, 0, sizeof seen);
    const ref_call *call = call_of(case_from("less fill=exhaustive %s", line));
    const ref_tensor *a = &call->in[0], *b = &call->in[1], *y = &call->out[0].tensor;
    int count = 0;
    for (int64_t i = 0; i < ref_count(y); i++) {
        const uint64_t first = shift ? bits_at(a, ref_source_index(a, y, i)) : 0;
        const uint64_t pair = first | bits_at(b, ref_source_index(b, y, i)) << shift;
        count += !seen[pair];
        seen[pair] = true;
    }
    return count;
}

START_TEST(exhaustive_has_every_value_and_every_pair)
{
    ck_assert_int_eq(count_pairs("dtype=u8 shape=65536", 8), 65536);
    ck_assert_int_eq(count_pairs("dtype=s8 a.shape=256x1 b.shape=256", 8), 65536);
    ck_assert_int_eq(count_pairs("dtype=bool shape=4", 1), 4);
    ck_assert_int_eq(count_pairs("dtype=f16 shape=2x65536", 0), 65536);
    ck_assert(
        holds(&call_of(case_from("less dtype=u8 shape=256 fill=exhaustive"))->out[0].tensor, 255));
    const ref_tensor *x = INPUT("copy shape=100 fill=exhaustive seed=7");
    for (int64_t i = 0; i < ref_count(x); i++)
        ck_assert_uint_eq(bits_at(x, i), 700 + i);
}
END_TEST

START_TEST(data_depends_on_the_seed_but_not_on_how_a_case_is_run)
{
    static const char *const extras[] = {"layout=padded",  "layout=transposed b.layout=strided",
                                         "window=1:2,3:9", "variant=all",
                                         "inplace=a",      "a.valid=0:1,0:2"};
    for (int fill = 0; fill_names[fill]; fill++) {
        unsigned char plain[2][3 * 40];
        const ref_call *call =
            call_of(case_from("less dtype=u8 shape=3x40 fill=%s", fill_names[fill]));
        for (int in = 0; in < 2; in++)
            memcpy(plain[in], call->in[in].data, sizeof plain[in]);
        for (int i = 0; i < COUNT(extras); i++) {
            call = call_of(
                case_from("less dtype=u8 shape=3x40 fill=%s %s", fill_names[fill], extras[i]));
            for (int in = 0; in < 2; in++)
                assert_of_case(!memcmp(plain[in], call->in[in].data, sizeof plain[in]));
        }
        call = call_of(case_from("less dtype=u8 shape=3x40 fill=%s seed=1", fill_names[fill]));
        assert_of_case(fill == FILL_EXHAUSTIVE ||
                       memcmp(plain[0], call->in[0].data, sizeof plain[0]) != 0);
    }
}
END_TEST

SUITE("fills", uniform_floats_spread_evenly_from_minus_4_to_4,
      uniform_data_reaches_every_step_of_a_quantizer,
      wide_has_every_exponent_of_either_sign_and_is_finite, edges_has_the_limits_of_every_type,
      edges_keeps_every_other_row_finite, edges_has_equal_and_neighbouring_pairs,
      edges_has_the_ties_of_a_quantizer, offset_rows_have_a_large_mean_and_a_small_spread,
      constant_is_one_value_that_the_seed_picks, exact_sums_are_exact_in_f32_but_not_in_f16,
      step_changes_once_in_the_middle_half_of_each_row, sparse_has_a_few_full_values_and_both_ends,
      exhaustive_has_every_value_and_every_pair,
      data_depends_on_the_seed_but_not_on_how_a_case_is_run)
