/* The image references against MPFR, sorting and plain sums, and the bounds of warp_affine against
 * f32 algorithms, both right and wrong. tests/stacks/opencv.sh compares them all with OpenCV. */
#include <stdlib.h>

#include <mpfr.h>

#include "tests/judging/fake.h"
#include "validation/support/random.h"

#define SLIGHT "warp_affine matrix=0.97,0.11,-1.3,-0.013,0.93,0.4 constant_value=200 "
#define BILINEAR SLIGHT "interpolation=bilinear "

enum { X, Y, ROUNDS = 30 };

static int draw(int least, int most)
{
    static uint64_t drawn;
    return least + (int)(random_at(11, drawn++) % (uint64_t)(most - least + 1));
}

static int64_t within(int64_t place, int64_t length)
{
    return place < 0 ? 0 : place < length ? place : length - 1;
}

static double replicated(const ref_tensor *x, int64_t row, int64_t column)
{
    return number_at(x, within(row, x->shape[0]) * x->shape[1] + within(column, x->shape[1]));
}

static int ascending(const void *a, const void *b)
{
    return (int)(*(const double *)a - *(const double *)b);
}

START_TEST(the_rank_filters_take_a_place_among_the_sorted_nine)
{
    static const char *const ops[] = {"erode", "median_filter", "dilate"};
    for (int round = 0; round < ROUNDS; round++) {
        const int height = draw(1, 6), width = draw(1, 9), op = round % 3;
        const ref_call *call =
            call_of(case_from("%s border=replicate shape=%dx%d fill=%s seed=%d", ops[op], height,
                              width, round % 2 ? "edges" : "uniform", round));
        for (int i = 0; i < height * width; i++) {
            double nine[9];
            for (int k = 0; k < 9; k++)
                nine[k] = replicated(call->in, i / width + k / 3 - 1, i % width + k % 3 - 1);
            qsort(nine, 9, sizeof *nine, ascending);
            assert_of_case(number_at(&call->out->tensor, i) == nine[4 * (size_t)op]);
        }
    }
}
END_TEST

START_TEST(an_integral_is_the_sum_of_its_rectangle)
{
    for (int round = 0; round < ROUNDS; round++) {
        const int height = draw(1, 9), width = draw(1, 9);
        const ref_call *call =
            call_of(case_from("integral_image shape=%dx%d seed=%d", height, width, round));
        for (int i = 0; i < height * width; i++) {
            double sum = 0;
            for (int k = 0; k <= i; k++)
                sum += k % width <= i % width ? number_at(call->in, k) : 0;
            assert_of_case(number_at(&call->out->tensor, i) == sum);
        }
    }
}
END_TEST

static void assert_valid(const struct test_case *c, const int64_t begin[2], const int64_t end[2])
{
    const tw_box ours = tw_desc_valid(&case_output(c, 0)->desc);
    const tw_box *references = &call_of(c)->out->tensor.valid;
    for (int axis = 0; axis < 2; axis++) {
        assert_of_case(ours.begin[axis] == begin[axis] && ours.end[axis] == end[axis]);
        assert_of_case(references->begin[axis] == begin[axis] &&
                       references->end[axis] == end[axis]);
    }
}

START_TEST(a_valid_region_shrinks_wherever_no_border_is_defined)
{
    static const struct {
        const char *line;
        int64_t begin[2], end[2];
    } rows[] = {{"sobel", {1, 1}, {7, 9}},
                {"erode x.valid=1:7,1:9", {2, 2}, {6, 8}},
                {"erode border=constant", {0, 0}, {8, 10}},
                {"box_filter border=replicate x.valid=0:5,2:10", {0, 3}, {4, 10}},
                {"integral_image x.valid=0:5,0:7", {0, 0}, {5, 7}},
                {"warp_affine x.valid=1:5,2:7", {0, 0}, {8, 10}}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        assert_valid(case_from("%s shape=8x10", rows[i].line), rows[i].begin, rows[i].end);
}
END_TEST

/* Gives the whole part of the coordinate, and leaves its fraction. */
static int64_t split_exactly(mpfr_t fraction, const float factors[3], int row, int column)
{
    mpfr_set_d(fraction, (double)factors[0] * column, MPFR_RNDN);
    mpfr_add_d(fraction, fraction, (double)factors[1] * row, MPFR_RNDN);
    mpfr_add_d(fraction, fraction, factors[2], MPFR_RNDN);
    const long whole = mpfr_get_si(fraction, MPFR_RNDD);
    mpfr_sub_si(fraction, fraction, whole, MPFR_RNDN);
    return whole;
}

static void blend_exactly(mpfr_t result, mpfr_t fraction, double first, double second)
{
    mpfr_mul_d(result, fraction, second - first, MPFR_RNDN);
    mpfr_add_d(result, result, first, MPFR_RNDN);
}

START_TEST(a_bilinear_sample_is_rounded_once_and_its_bound_is_narrow)
{
    enum { HEIGHT = 9, WIDTH = 14 };
    mpfr_t down, right, above, below;
    mpfr_inits2(256, down, right, above, below, NULL);
    for (int round = 0; round < ROUNDS; round++) {
        double m[6];
        for (int i = 0; i < 6; i++)
            m[i] = draw(-1500, 1500) / (i % 3 == 2 ? 300.0 : 1000.0);
        const ref_call *call = call_of(case_from(
            "warp_affine matrix=%g,%g,%g,%g,%g,%g interpolation=bilinear border=replicate "
            "shape=%dx%d seed=%d",
            m[0], m[1], m[2], m[3], m[4], m[5], HEIGHT, WIDTH, round));
        const float *matrix = call->op.warp_affine.matrix.at;
        double real[HEIGHT * WIDTH], gathered[HEIGHT * WIDTH];
        ref_call bounded = *call;
        ref_output *y = bounded.out;
        y->real = real;
        y->gathered = gathered;
        ref_warp_affine.compute(&bounded);
        for (int i = 0; i < HEIGHT * WIDTH; i++) {
            const int64_t column = split_exactly(right, matrix, i / WIDTH, i % WIDTH);
            const int64_t row = split_exactly(down, matrix + 3, i / WIDTH, i % WIDTH);
            for (int k = 0; k < 2; k++)
                blend_exactly(k ? below : above, right, replicated(call->in, row + k, column),
                              replicated(call->in, row + k, column + 1));
            mpfr_sub(below, below, above, MPFR_RNDN);
            mpfr_fma(above, down, below, above, MPFR_RNDN);
            assert_of_case(number_at(&y->tensor, i) == (double)mpfr_get_si(above, MPFR_RNDN));
            assert_of_case(fabs(mpfr_get_d(above, MPFR_RNDN) - y->real[i]) <= y->gathered[i]);
            assert_of_case(y->gathered[i] < 0.005);
        }
    }
    mpfr_clears(down, right, above, below, NULL);
}
END_TEST

static enum way {
    PLAIN,
    FUSED,
    TIES_TO_EVEN,
    /* These are wrong. */
    TRUNCATED_PLACE,
    TRUNCATED_RESULT,
    PIXEL_CORNERS,
    WEIGHTS_OF_8_BITS,
    SUMMED_STEPS,
    REPLICATED_CONSTANT
} way;

static float pixel(float row, float column)
{
    const tw_warp_affine_attrs *attrs = &fake.job->op.warp_affine;
    const int64_t i = within((int64_t)row, fake_desc(X)->shape[0]);
    const int64_t j = within((int64_t)column, fake_width(X));
    if (attrs->border == TW_BORDER_CONSTANT && way != REPLICATED_CONSTANT &&
        ((float)i != row || (float)j != column))
        return (float)attrs->constant_value;
    return (float)fake_get(X, i * fake_width(X) + j);
}

static float coordinate(const float factors[3], float row, float column)
{
    if (way == FUSED)
        return fmaf(factors[0], column, fmaf(factors[1], row, factors[2]));
    if (way == PIXEL_CORNERS)
        return factors[0] * (column + 0.5f) + factors[1] * (row + 0.5f) + factors[2] - 0.5f;
    if (way != SUMMED_STEPS)
        return factors[0] * column + factors[1] * row + factors[2];
    float sum = factors[1] * row + factors[2];
    for (int step = 0; step < (int)column; step++)
        sum += factors[0];
    return sum;
}

static float rounded(float place)
{
    return way == TIES_TO_EVEN ? rintf(place)
                               : floorf(way == TRUNCATED_PLACE ? place : place + 0.5f);
}

static float fraction(float place)
{
    const float exact = place - floorf(place);
    return way == WEIGHTS_OF_8_BITS ? rintf(exact * 256) / 256 : exact;
}

static float blended(float row, float column)
{
    const float i = floorf(row), j = floorf(column), down = fraction(row), right = fraction(column);
    const float sum = (1 - down) * (1 - right) * pixel(i, j) +
                      (1 - down) * right * pixel(i, j + 1) + down * (1 - right) * pixel(i + 1, j) +
                      down * right * pixel(i + 1, j + 1);
    return way == TRUNCATED_RESULT ? floorf(sum) : floorf(sum + 0.5f);
}

static void warp(void)
{
    const tw_warp_affine_attrs *attrs = &fake.job->op.warp_affine;
    for (int64_t index = 0; index < fake_count(Y); index++) {
        const int64_t i = index / fake_width(Y), j = index % fake_width(Y);
        const float column = coordinate(attrs->matrix.at, (float)i, (float)j);
        const float row = coordinate(attrs->matrix.at + 3, (float)i, (float)j);
        fake_put(Y, index,
                 attrs->interpolation == TW_SAMPLING_BILINEAR
                     ? blended(row, column)
                     : pixel(rounded(row), rounded(column)));
    }
}

static void use(enum way chosen, bool standard)
{
    way = chosen;
    fake.kernel = warp;
    fake.standard = standard;
}

START_TEST(a_warp_in_f32_passes_in_any_order)
{
    for (int i = 0; i < 4; i++) {
        use(i % 2 ? FUSED : PLAIN, i / 2);
        PASSES(SLIGHT "border=constant shape=60x2000");
        PASSES(BILINEAR "border=constant shape=60x2000");
        PASSES(BILINEAR "shape=27x133 fill=edges");
        PASSES("warp_affine matrix=0.1,0.3,0.5,0.7,0.1,0.1 border=replicate shape=90x133");
        PASSES("warp_affine matrix=1000.1,-1000,0,0,1,0 border=replicate shape=90x90");
    }
}
END_TEST

START_TEST(only_the_strict_judge_decides_a_tie)
{
    use(TIES_TO_EVEN, true);
    PASSES("warp_affine matrix=0.5,0,0,0,0.5,0 shape=9x20");
    use(TIES_TO_EVEN, false);
    FAILS("elements are wrong", "warp_affine matrix=0.5,0,0,0,0.5,0 shape=9x20");
}
END_TEST

START_TEST(each_planted_bug_fails_the_standard_judge)
{
    for (enum way bug = TRUNCATED_PLACE; bug <= REPLICATED_CONSTANT; bug++) {
        use(bug, true);
        FAILS("elements are wrong", "%s border=constant shape=27x133",
              bug == TRUNCATED_PLACE ? SLIGHT : BILINEAR);
    }
}
END_TEST

static void change_first_pixel(void)
{
    *fake_result(Y, 0) ^= 0x55;
}

START_TEST(a_pixel_is_unjudged_only_if_it_needs_one_that_is_not_defined)
{
    use(PLAIN, false);
    fake.tamper = change_first_pixel;
    PASSES("warp_affine matrix=1,0,-0.75,0,1,0 shape=3x3");
    PASSES("warp_affine matrix=1,0,-0.25,0,1,0 interpolation=bilinear shape=3x3");
    PASSES("warp_affine border=constant shape=3x3 x.valid=0:3,1:3");
    FAILS("1 of 9 elements", "warp_affine matrix=1,0,-0.25,0,1,0 shape=3x3");
    FAILS("1 of 9 elements", "warp_affine matrix=1,0,2,0,1,2 interpolation=bilinear shape=3x3");
    FAILS("1 of 9 elements", "warp_affine matrix=1,0,-0.75,0,1,0 border=replicate shape=3x3");
}
END_TEST

SUITE("image", the_rank_filters_take_a_place_among_the_sorted_nine,
      an_integral_is_the_sum_of_its_rectangle, a_valid_region_shrinks_wherever_no_border_is_defined,
      a_bilinear_sample_is_rounded_once_and_its_bound_is_narrow, a_warp_in_f32_passes_in_any_order,
      only_the_strict_judge_decides_a_tie, each_planted_bug_fails_the_standard_judge,
      a_pixel_is_unjudged_only_if_it_needs_one_that_is_not_defined)
