/* The references of the movement family, against identities that tie them to one another and to
 * plain C arrays, and pad's constant against MPFR. */
#include <stdio.h>
#include <stdlib.h>

#include <mpfr.h>

#include "tests/judging/cases.h"
#include "validation/judge/interval.h"
#include "validation/support/random.h"

enum { ROUNDS = 60, MOST = 8192 };

static int draw(int least, int most)
{
    static uint64_t drawn;
    return least + (int)(random_at(5, drawn++) % (uint64_t)(most - least + 1));
}

static const ref_tensor *output(const ref_call *call, int number)
{
    return &call->out[number].tensor;
}

/* Runs the case, and then `next` on its result, which must give the first one's input again. */
static void undoes(const struct test_case *c, const char *next)
{
    static uint32_t x[MOST], y[MOST];
    const ref_call *call = call_of(c);
    const ref_tensor before = call->in[0], between = *output(call, 0);
    ck_assert(ref_count(&before) <= MOST && ref_count(&between) <= MOST);
    memcpy(x, before.data, (size_t)ref_count(&before) * sizeof *x);
    memcpy(y, between.data, (size_t)ref_count(&between) * sizeof *y);

    const int64_t *shape = between.shape;
    const struct test_case *second = case_from("%s shape=%dx%dx%dx%d", next, (int)shape[0],
                                               (int)shape[1], (int)shape[2], (int)shape[3]);
    ref_call again = *call_of(second);
    again.in[0].data = y;
    ref_twin_of(again.op.code)->compute(&again);
    assert_of_case(!memcmp(output(&again, 0)->shape, before.shape, 4 * sizeof *before.shape));
    assert_of_case(!memcmp(output(&again, 0)->data, x, (size_t)ref_count(&before) * sizeof *x));
}

START_TEST(each_movement_has_an_inverse)
{
    for (int round = 0; round < ROUNDS; round++) {
        const int c = draw(1, 3), h = draw(1, 4), w = draw(1, 5), size = draw(1, 3);
        const int before = draw(0, 9), after = draw(0, 9);
        const char *const order = round % 2 ? "dcr" : "crd";
        const char *const modes[] = {"constant", "reflect", "edge", "wrap"};
        char x[80], next[80];
        snprintf(x, sizeof x, "shape=2x%dx%dx%d fill=edges seed=%d", c * size * size, h, w, round);

        undoes(case_from("transpose perm=1,3,0,2 %s", x), "transpose perm=2,0,3,1");
        snprintf(next, sizeof next, "space_to_depth blocksize=%d mode=%s", size, order);
        undoes(case_from("depth_to_space blocksize=%d mode=%s %s", size, order, x), next);
        snprintf(next, sizeof next, "slice axes=3 starts=%d ends=%d", before, before + w);
        undoes(case_from("pad axes=3 pads=%d,%d mode=%s %s", before, after, modes[round % 4], x),
               next);
        snprintf(next, sizeof next, "pad axes=2 pads=%d,0", -h);
        undoes(case_from("tile repeats=1,1,2,1 %s", x), next);
        undoes(case_from("slice axes=1 starts=-1 ends=-99 steps=-1 %s", x),
               "slice axes=1 starts=99 ends=-99 steps=-1");
    }
}
END_TEST

START_TEST(a_reflection_is_a_walk_that_turns_at_the_ends)
{
    for (int round = 0; round < ROUNDS; round++) {
        const int length = draw(2, 7), pad = draw(0, 40);
        const ref_call *call =
            call_of(case_from("pad mode=reflect shape=%d pads=%d,%d", length, pad, pad));
        for (int i = 0, at = 0, step = 1; i <= pad; i++, at += step) {
            assert_of_case(bits_at(output(call, 0), pad - i) == bits_at(&call->in[0], at));
            assert_of_case(bits_at(output(call, 0), pad + length - 1 + i) ==
                           bits_at(&call->in[0], length - 1 - at));
            step = at == length - 1 ? -1 : at == 0 ? 1 : step;
        }
    }
}
END_TEST

START_TEST(an_index_out_of_range_gives_the_zero_point)
{
    const ref_call *call = call_of(
        case_from("gather_elements dtype=qs16 x.zero=-7 shape=9x300 indices.fill=edges axis=0"));
    const int16_t(*x)[300] = call->in[0].data, (*y)[300] = output(call, 0)->data;
    const int64_t(*indices)[300] = call->in[1].data;
    int outside = 0;
    for (int i = 0; i < 9; i++)
        for (int j = 0; j < 300; j++) {
            const int64_t index = indices[i][j];
            outside += index < -9 || index > 8;
            assert_of_case(y[i][j] == (index < -9 || index > 8 ? -7 : x[(index + 9) % 9][j]));
        }
    ck_assert_int_gt(outside, 100);
}
END_TEST

static double rounded_by_mpfr(double value, int precision, int least_exponent, int most_exponent)
{
    mpfr_t rounded;
    mpfr_init2(rounded, precision);
    mpfr_set_emin(least_exponent);
    mpfr_set_emax(most_exponent);
    mpfr_subnormalize(rounded, mpfr_set_d(rounded, value, MPFR_RNDN), MPFR_RNDN);
    value = mpfr_get_d(rounded, MPFR_RNDN);
    mpfr_clear(rounded);
    return value;
}

/* Values lie at a tie or just beside it, where rounding to f32 first would show. */
START_TEST(the_constant_is_rounded_once)
{
    static const struct {
        const char *name;
        int precision, least, most;
    } types[] = {{"f16", 11, -23, 16}, {"bf16", 8, -132, 128}, {"f32", 24, -148, 128}};
    for (int round = 0; round < 10 * ROUNDS; round++) {
        const int precision = types[round % 3].precision;
        const int least = types[round % 3].least, most = types[round % 3].most;
        const double tie = draw(1 << (precision - 1), (1 << precision) - 1) + 0.5;
        const double value =
            ldexp(tie + draw(-1, 1) * 0x1p-25, draw(least - 1, most + 1) - precision);
        const ref_call *call = call_of(case_from("pad dtype=%s shape=1 pads=1,0 constant_value=%a",
                                                 types[round % 3].name, value));
        assert_of_case(number_at(output(call, 0), 0) ==
                       rounded_by_mpfr(value, precision, least, most));
    }
}
END_TEST

/* A move through a float register quiets a NaN, and a mask by multiplication makes -0 or NaN. */
START_TEST(no_changed_bit_is_allowed)
{
    static const struct {
        const char *line;
        uint64_t wrong; /* in place of the first element */
    } bugs[] = {{"transpose shape=1x1 x.values=0x7fa00001", 0x7fe00001},
                {"tile x.values=1e-45 repeats=2", 0},
                {"gather x.values=-0 indices.values=0", 0},
                {"trilu k=1 shape=1x1 x.values=-1", 0x80000000},
                {"pad dtype=qu8 x.zero=9 x.values=1 pads=1,0", 0}};
    for (size_t i = 0; i < sizeof bugs / sizeof *bugs; i++) {
        const ref_call *call = call_of(case_from("%s", bugs[i].line));
        const struct allowance allowance = {&call->out[0], .flushes = true};
        assert_of_case(share_used(&allowance, 0, bits_at(output(call, 0), 0)) == 0);
        assert_of_case(share_used(&allowance, 0, bugs[i].wrong) > 1);
    }
}
END_TEST

static void is_valid_in(const char *line, int begin, int end)
{
    const ref_tensor *y = output(call_of(case_from("%s", line)), 0);
    assert_of_case(y->valid.begin[y->rank - 1] == begin && y->valid.end[y->rank - 1] == end);
}

START_TEST(valid_regions_move_with_their_elements)
{
    is_valid_in("transpose shape=5x9 x.valid=1:4,0:9", 1, 4);
    is_valid_in("slice shape=10 x.valid=2:7 starts=9 ends=0 steps=-2", 2, 4);
    is_valid_in("pad shape=10 x.valid=2:7 pads=3,3", 5, 10);
    is_valid_in("pad shape=10 pads=3,3", 0, 16);
    is_valid_in("tile shape=10 x.valid=2:7 repeats=3", 2, 7);
    is_valid_in("concat shape=10 x0.valid=2:10 x1.valid=0:4", 2, 14);
    is_valid_in("concat shape=10 x0.valid=2:9", 2, 9);
    is_valid_in("space_to_depth blocksize=2 shape=1x1x2x10 x.valid=0:1,0:1,0:2,1:7", 1, 3);
    is_valid_in("gather shape=10 x.valid=2:3 indices.valid=4:9", 4, 9);
}
END_TEST

/* The runner compares the scales of two descriptions, but not the axis that they lie along. */
START_TEST(scales_follow_their_axis)
{
    static const struct {
        const char *line;
        int axis;
        float first;
    } moves[] = {{"transpose perm=1,2,0", 0, 1},
                 {"expand y.shape=2x3x3x3", 2, 1},
                 {"gather indices.shape=3x3", 2, 1},
                 {"gather indices.shape=scalar", 0, 1},
                 {"slice axes=1 starts=1 ends=3", 1, 2}};
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        const struct test_case *c =
            case_from("%s dtype=qu8 shape=3x3x3 x.axis=-2 x.scale=1,2,4", moves[i].line);
        const tw_quant *ours = &case_output(c, 0)->desc.quant;
        const ref_tensor *y = output(call_of(c), 0);
        assert_of_case(ours->axis == moves[i].axis && ours->scales[0] == moves[i].first);
        assert_of_case((y->quant.axis + y->rank) % y->rank == moves[i].axis);
    }
}
END_TEST

SUITE("movement", each_movement_has_an_inverse, a_reflection_is_a_walk_that_turns_at_the_ends,
      an_index_out_of_range_gives_the_zero_point, the_constant_is_rounded_once,
      no_changed_bit_is_allowed, valid_regions_move_with_their_elements, scales_follow_their_axis)
