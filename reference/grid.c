#include "reference/grid.h"

#include <assert.h>

static ref_wide common_divisor(ref_wide a, ref_wide b)
{
    const ref_wide divisor = b ? common_divisor(b, a % b) : a < 0 ? -a : a;
    assert(divisor > 0);
    return divisor;
}

static ref_ratio ratio(ref_wide numerator, ref_wide denominator)
{
    const ref_wide common = common_divisor(numerator, denominator);
    return (ref_ratio){numerator / common, denominator / common};
}

static ref_ratio whole(int64_t n)
{
    return (ref_ratio){n, 1};
}

static const ref_ratio half = {1, 2};

/* To the nearest multiple of 2^-48, which is exact from 2^-25 on. */
static ref_ratio of_float(float x)
{
    return ratio((ref_wide)rint(x * 0x1p48), (ref_wide)1 << 48);
}

static ref_ratio plus(ref_ratio a, ref_ratio b)
{
    const ref_wide common = common_divisor(a.denominator, b.denominator);
    return ratio(a.numerator * (b.denominator / common) + b.numerator * (a.denominator / common),
                 a.denominator / common * b.denominator);
}

static ref_ratio minus(ref_ratio a, ref_ratio b)
{
    return plus(a, (ref_ratio){-b.numerator, b.denominator});
}

static ref_ratio times(ref_ratio a, ref_ratio b)
{
    return ratio(a.numerator * b.numerator, a.denominator * b.denominator);
}

/* `b` is above 0. */
static ref_ratio over(ref_ratio a, ref_ratio b)
{
    return times(a, (ref_ratio){b.denominator, b.numerator});
}

int64_t ref_whole_below(ref_ratio x)
{
    assert(x.denominator > 0);
    return (int64_t)(x.numerator / x.denominator) - (x.numerator < 0 && x.denominator > 1);
}

int64_t ref_whole_above(ref_ratio x)
{
    return ref_whole_below(x) + (x.denominator > 1);
}

int64_t ref_whole_near(ref_ratio x, tw_nearest_mode mode)
{
    return mode == TW_NEAREST_FLOOR               ? ref_whole_below(x)
           : mode == TW_NEAREST_CEIL              ? ref_whole_above(x)
           : mode == TW_NEAREST_ROUND_PREFER_CEIL ? ref_whole_below(plus(x, half))
                                                  : ref_whole_above(minus(x, half));
}

/* The axis that the attributes' numbers at `index` are for. */
static int axis_named(const ref_call *call, int index)
{
    const tw_list *axes = &call->op.resize.axes;
    const int axis = axes->count ? (int)axes->at[index] : index;
    return axis < 0 ? axis + call->in[0].rank : axis;
}

static ref_ratio common_scale(const ref_call *call)
{
    const tw_resize_attrs *attrs = &call->op.resize;
    ref_ratio least = {0, 1}, greatest = {0, 1};
    for (int i = 0; i < attrs->sizes.count; i++) {
        const ref_ratio scale = ratio(attrs->sizes.at[i], call->in[0].shape[axis_named(call, i)]);
        if (!i || minus(scale, least).numerator < 0)
            least = scale;
        if (minus(scale, greatest).numerator > 0)
            greatest = scale;
    }
    return attrs->keep_aspect_ratio_policy == TW_ASPECT_NOT_LARGER ? least : greatest;
}

ref_grid ref_grid_of(const ref_call *call, int axis)
{
    const tw_resize_attrs *attrs = &call->op.resize;
    const int64_t length = call->in[0].shape[axis];
    const int64_t count = attrs->scales.count + attrs->sizes.count;
    ref_grid grid = {length, length, whole(1), whole(0), whole(1)};
    int i = 0;
    while (i < count && axis_named(call, i) != axis)
        i++;
    if (i == count || !length)
        return grid;
    if (attrs->scales.count) {
        grid.scale = of_float(attrs->scales.at[i]);
        grid.resized = ref_whole_below(times(grid.scale, whole(length)));
    } else if (attrs->keep_aspect_ratio_policy == TW_ASPECT_STRETCH) {
        grid.resized = attrs->sizes.at[i];
        grid.scale = ratio(grid.resized, length);
    } else {
        grid.scale = common_scale(call);
        grid.resized =
            ref_whole_near(times(grid.scale, whole(length)), TW_NEAREST_ROUND_PREFER_CEIL);
    }
    if (attrs->roi.count &&
        attrs->coordinate_transformation_mode == TW_COORDINATES_TF_CROP_AND_RESIZE) {
        grid.start = of_float(attrs->roi.at[i]);
        grid.end = of_float(attrs->roi.at[count + i]);
    }
    return grid;
}

bool ref_grid_is_identity(const ref_grid *grid)
{
    return grid->scale.numerator == grid->scale.denominator && !grid->start.numerator &&
           grid->end.numerator == grid->end.denominator;
}

ref_ratio ref_coordinate(const tw_resize_attrs *attrs, const ref_grid *grid, int64_t resized)
{
    const ref_ratio x = whole(resized), last = whole(grid->original - 1);
    const ref_ratio unrounded = times(grid->scale, whole(grid->original));
    const ref_ratio half_pixel = minus(over(plus(x, half), grid->scale), half);
    const bool single = grid->resized == 1;
    switch (attrs->coordinate_transformation_mode) {
    case TW_COORDINATES_HALF_PIXEL:
        return half_pixel;
    case TW_COORDINATES_HALF_PIXEL_SYMMETRIC: {
        const ref_ratio adjustment = over(whole(grid->resized), unrounded);
        return plus(times(ratio(grid->original, 2), minus(whole(1), adjustment)), half_pixel);
    }
    case TW_COORDINATES_PYTORCH_HALF_PIXEL:
        return single ? whole(0) : half_pixel;
    case TW_COORDINATES_ALIGN_CORNERS: {
        const ref_ratio length = attrs->scales.count ? unrounded : whole(grid->resized);
        return single ? whole(0) : over(times(x, last), minus(length, whole(1)));
    }
    case TW_COORDINATES_ASYMMETRIC:
        return over(x, grid->scale);
    default: {
        const ref_ratio along = single ? half : ratio(resized, grid->resized - 1);
        return times(plus(grid->start, times(along, minus(grid->end, grid->start))), last);
    }
    }
}
