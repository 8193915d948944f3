/* An f32 coordinate may be a little off, so a result may be anything that the image has that near
 * to the true place. docs/families/image.md derives the bounds. */
#include "reference/image.h"

/* Two products, two sums and the half that rounds it: no term meets more than four roundings. */
#define COORDINATE_ERROR (4 * REF_UNIT / (1 - 4 * REF_UNIT))
/* Two fractions, their complements, two products for each pixel and three sums, all up to 255. */
#define BLEND_ERROR (10 * REF_UNIT * 255)

struct coordinate {
    double exact, least, most;
};

static void derive(ref_call *call)
{
    const ref_tensor *x = &call->in[0];
    const bool sized = call->asked[0].rank == x->rank;
    ref_describe(call, 0, TW_U8, x->rank, sized ? call->asked[0].shape : x->shape);
    for (int axis = 0; axis < x->rank - 2; axis++) {
        call->out[0].tensor.valid.begin[axis] = x->valid.begin[axis];
        call->out[0].tensor.valid.end[axis] = x->valid.end[axis];
    }
}

/* Nothing rounds, in any order, if 24 bits hold every sum of the terms and a half. */
static bool is_exact_in_f32(const double terms[3], double size)
{
    const double last_bit = ref_power_of_two(ref_exponent(size) + 1 - FLT_MANT_DIG);
    bool exact = last_bit <= 0.5;
    for (int i = 0; i < 3; i++)
        exact = exact && terms[i] / last_bit == rint(terms[i] / last_bit);
    return exact;
}

/* Further out than the first pixel of the border, nothing changes. */
static double near_image(double place, int64_t length)
{
    return fmin(fmax(place, -1), (double)length);
}

/* OpenVX gives a tie to neither pixel, so only the strict judge insists on ours. */
static struct coordinate coordinate(const ref_call *call, const float factors[3], int64_t row,
                                    int64_t column, int64_t length)
{
    const double terms[] = {factors[0] * (double)column, factors[1] * (double)row, factors[2]};
    const double sum = terms[0] + terms[1] + terms[2];
    const double size = fabs(terms[0]) + fabs(terms[1]) + fabs(terms[2]) + 0.5;
    const bool ties_are_open =
        !call->strict && call->op.warp_affine.interpolation == TW_SAMPLING_NEAREST;
    const double error =
        is_exact_in_f32(terms, size) && !ties_are_open ? 0 : COORDINATE_ERROR * size;
    return (struct coordinate){near_image(sum, length), near_image(sum - error, length),
                               near_image(sum + error, length)};
}

static double nearest(double place)
{
    return floor(place) + (place - floor(place) >= 0.5);
}

static double sample(const ref_image *x, double row, double column, bool bilinear)
{
    if (!bilinear)
        return (double)ref_pixel(x, (int64_t)nearest(row), (int64_t)nearest(column));
    const int64_t i = (int64_t)floor(row), j = (int64_t)floor(column);
    const double down = row - floor(row), right = column - floor(column);
    return (1 - down) * (1 - right) * (double)ref_pixel(x, i, j) +
           (1 - down) * right * (double)ref_pixel(x, i, j + 1) +
           down * (1 - right) * (double)ref_pixel(x, i + 1, j) +
           down * right * (double)ref_pixel(x, i + 1, j + 1);
}

/* Whether the coordinate is sure to within a pixel, and gives weight to known pixels alone. */
static bool is_judged(const ref_image *x, int axis, struct coordinate at, bool bilinear)
{
    const double first = bilinear ? floor(at.least) : nearest(at.least);
    const double last = bilinear ? ceil(at.most) : nearest(at.most);
    return at.most - at.least < 1 && ref_is_known(x->tensor, x->border, axis, (int64_t)first) &&
           ref_is_known(x->tensor, x->border, axis, (int64_t)last);
}

/* Between whole coordinates a sample only rises or only falls, so its extremes are among these. */
static int turning_points(struct coordinate at, double points[3])
{
    int count = 0;
    points[count++] = at.least;
    if (floor(at.most) > at.least)
        points[count++] = floor(at.most);
    if (at.most > at.least)
        points[count++] = at.most;
    return count;
}

static void put_sample(ref_output *y, int64_t index, const ref_image *x, struct coordinate row,
                       struct coordinate column, bool bilinear)
{
    const double exact = sample(x, row.exact, column.exact, bilinear);
    const int rank = x->tensor->rank;
    ref_put(y, index, exact);
    if (!is_judged(x, rank - 2, row, bilinear) || !is_judged(x, rank - 1, column, bilinear)) {
        ref_allow_error(y, index, exact, REF_UNJUDGED);
        return;
    }
    double rows[3], columns[3], least = exact, most = exact;
    const int row_count = turning_points(row, rows), column_count = turning_points(column, columns);
    for (int i = 0; i < row_count; i++)
        for (int j = 0; j < column_count; j++) {
            const double other = sample(x, rows[i], columns[j], bilinear);
            least = fmin(least, other);
            most = fmax(most, other);
        }
    if (bilinear || most > least)
        ref_allow_error(y, index, (least + most) / 2,
                        (most - least) / 2 + (bilinear ? BLEND_ERROR : 0));
}

static void warp_affine(ref_call *call)
{
    const tw_warp_affine_attrs *attrs = &call->op.warp_affine;
    ref_output *out = &call->out[0];
    for (int64_t n = 0; ref_count(&out->tensor) && n < ref_image_count(&out->tensor); n++) {
        const ref_image y = ref_image_of(&out->tensor, n);
        ref_image x = ref_image_of(&call->in[0], n);
        x.border = attrs->border;
        x.constant_value = attrs->constant_value;
        for (int64_t row = 0; row < y.height; row++)
            for (int64_t column = 0; column < y.width; column++)
                put_sample(out, ref_pixel_index(&y, row, column), &x,
                           coordinate(call, &attrs->matrix.at[3], row, column, x.height),
                           coordinate(call, &attrs->matrix.at[0], row, column, x.width),
                           attrs->interpolation == TW_SAMPLING_BILINEAR);
    }
}

const ref_twin ref_warp_affine = {derive, warp_affine};
