/* Where resize samples x along one axis. Places are exact fractions, so that no rounding decides
 * which element is nearest, or whether a place lies outside x. */
#ifndef TWI_RESAMPLING_H
#define TWI_RESAMPLING_H

#include "src/ops/ops.h"

#define TWI_MAX_ROI 1024
#define TWI_WHOLE_ROI (INT64_C(1) << 48)

typedef struct twi_resampling {
    bool changes; /* else y is x along this axis */
    int64_t in, out;
    int64_t up, down;   /* the scale is up / down */
    int64_t start, end; /* of the roi, where TWI_WHOLE_ROI is the last element */
} twi_resampling;

typedef struct twi_sample {
    int64_t floor;
    double fraction;
    int64_t nearest; /* by nearest_mode; it may lie outside x */
    bool extrapolated;
} twi_sample;

/* resize.c. Checks the attributes that give the shape of y, and reads them for each axis. */
tw_status twi_resample(const twi_call *call, twi_resampling axes[TW_MAX_RANK], tw_error *error);

/* For an axis that changes, and an index of y. */
twi_sample twi_sample_at(const tw_resize_attrs *attrs, const twi_resampling *axis, int64_t index);

/* Whether the linear or cubic filter is widened by 1 / scale. */
bool twi_is_widened(const tw_resize_attrs *attrs, const twi_resampling *axis);
/* That filter takes the elements from floor + 1 - radius to floor + radius. */
int64_t twi_filter_radius(const tw_resize_attrs *attrs, const twi_resampling *axis);

/* The element of x that is nearest to this index. */
static inline int64_t twi_within(const twi_resampling *axis, int64_t index)
{
    return index < 0 ? 0 : index < axis->in ? index : axis->in - 1;
}

#endif
