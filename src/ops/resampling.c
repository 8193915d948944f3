#include "src/ops/resampling.h"

/* Lengths and `up` have 25 bits at most, `down` 49 and a roi 59, so no product here has 110. */
__extension__ typedef __int128 wide;

struct fraction {
    wide top, bottom;
};

static struct fraction cropped(const twi_resampling *axis, wide index)
{
    const wide start = axis->start, end = axis->end;
    const wide steps = axis->out > 1 ? axis->out - 1 : 2, taken = axis->out > 1 ? index : 1;
    return (struct fraction){(start * (steps - taken) + end * taken) * (axis->in - 1),
                             steps * TWI_WHOLE_ROI};
}

static struct fraction place_of(const tw_resize_attrs *attrs, const twi_resampling *axis,
                                wide index)
{
    const tw_coordinates rule = attrs->coordinate_transformation_mode;
    const wide in = axis->in, out = axis->out, up = axis->up, down = axis->down;
    if (out == 1 &&
        (rule == TW_COORDINATES_PYTORCH_HALF_PIXEL || rule == TW_COORDINATES_ALIGN_CORNERS))
        return (struct fraction){0, 1};
    switch (rule) {
    case TW_COORDINATES_HALF_PIXEL_SYMMETRIC:
        return (struct fraction){(2 * index + 1 - out) * down + (in - 1) * up, 2 * up};
    case TW_COORDINATES_ALIGN_CORNERS:
        return attrs->scales.count ? (struct fraction){index * (in - 1) * down, in * up - down}
                                   : (struct fraction){index * (in - 1), out - 1};
    case TW_COORDINATES_ASYMMETRIC:
        return (struct fraction){index * down, up};
    case TW_COORDINATES_TF_CROP_AND_RESIZE:
        return cropped(axis, index);
    default:
        return (struct fraction){(2 * index + 1) * down - up, 2 * up};
    }
}

twi_sample twi_sample_at(const tw_resize_attrs *attrs, const twi_resampling *axis, int64_t index)
{
    const struct fraction place = place_of(attrs, axis, index);
    const wide floor = place.top / place.bottom - (place.top % place.bottom < 0);
    const wide rest = place.top - floor * place.bottom;
    const bool rounds_up[] = {[TW_NEAREST_ROUND_PREFER_FLOOR] = 2 * rest > place.bottom,
                              [TW_NEAREST_ROUND_PREFER_CEIL] = 2 * rest >= place.bottom,
                              [TW_NEAREST_FLOOR] = false,
                              [TW_NEAREST_CEIL] = rest > 0};
    return (twi_sample){.floor = (int64_t)floor,
                        .fraction = (double)rest / (double)place.bottom,
                        .nearest = (int64_t)floor + rounds_up[attrs->nearest_mode],
                        .extrapolated =
                            attrs->coordinate_transformation_mode ==
                                TW_COORDINATES_TF_CROP_AND_RESIZE &&
                            (place.top < 0 || place.top > (axis->in - 1) * place.bottom)};
}

bool twi_is_widened(const tw_resize_attrs *attrs, const twi_resampling *axis)
{
    return attrs->antialias && axis->up < axis->down;
}

int64_t twi_filter_radius(const tw_resize_attrs *attrs, const twi_resampling *axis)
{
    const int64_t support = attrs->mode == TW_RESIZE_CUBIC ? 2 : 1;
    return twi_is_widened(attrs, axis) ? (support * axis->down - 1) / axis->up + 1 : support;
}
