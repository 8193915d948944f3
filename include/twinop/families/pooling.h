/* The pooling operators. <twinop/operator_list.h> explains the rows. */
#ifndef TWINOP_FAMILIES_POOLING_H
#define TWINOP_FAMILIES_POOLING_H

#include <twinop/families/sliding.h>

/* clang-format off */
#define TW_POOLING_OPERATORS(X) \
    X(MAX_POOL, max_pool, pooling, max_pool, REAL_OR_BYTE, \
      "y, indices = the greatest of x in each window, and its place in x") \
    X(AVERAGE_POOL, average_pool, pooling, average_pool, REAL, "y = the mean of x in each window") \
    X(GLOBAL_MAX_POOL, global_max_pool, pooling, global_pool, REAL_OR_BYTE, \
      "y = max(x), over the axes from 2 on") \
    X(GLOBAL_AVERAGE_POOL, global_average_pool, pooling, global_pool, REAL, \
      "y = mean(x), over the axes from 2 on") \
    X(RESIZE, resize, pooling, resize, ANY, "y = x, sampled on a finer or coarser grid")
/* clang-format on */

/* <twinop/families/sliding.h> explains the window. A flag is 0 or 1, and 0 by default. */

typedef struct tw_max_pool_attrs {
    tw_auto_pad auto_pad;
    int64_t ceil_mode;               /* the last window may reach past the padding */
    tw_list dilations, kernel_shape; /* kernel_shape has no default */
    tw_list pads, strides;
    int64_t storage_order; /* indices count the spatial axes in column-major order */
} tw_max_pool_attrs;

typedef struct tw_average_pool_attrs {
    tw_auto_pad auto_pad;
    int64_t ceil_mode;
    tw_list dilations, kernel_shape;
    tw_list pads, strides;
    int64_t count_include_pad; /* the padding counts as zeros */
} tw_average_pool_attrs;

typedef enum tw_resize_mode {
    TW_RESIZE_NEAREST = 0,
    TW_RESIZE_LINEAR = 1,
    TW_RESIZE_CUBIC = 2
} tw_resize_mode;

/* Where element o of y lies in x, on an axis whose length goes from `in` to `out`. */
typedef enum tw_coordinates {
    TW_COORDINATES_HALF_PIXEL = 0,           /* (o + 0.5) / scale - 0.5 */
    TW_COORDINATES_HALF_PIXEL_SYMMETRIC = 1, /* the same, with the two centres made to meet */
    TW_COORDINATES_PYTORCH_HALF_PIXEL = 2,   /* as the first, but 0 if out is 1 */
    TW_COORDINATES_ALIGN_CORNERS = 3, /* o * (in - 1) / (out - 1); `scales` leave out unrounded */
    TW_COORDINATES_ASYMMETRIC = 4,    /* o / scale */
    TW_COORDINATES_TF_CROP_AND_RESIZE = 5 /* evenly from roi's start to its end */
} tw_coordinates;

typedef enum tw_nearest_mode {
    TW_NEAREST_ROUND_PREFER_FLOOR = 0,
    TW_NEAREST_ROUND_PREFER_CEIL = 1,
    TW_NEAREST_FLOOR = 2,
    TW_NEAREST_CEIL = 3
} tw_nearest_mode;

typedef enum tw_aspect_policy {
    TW_ASPECT_STRETCH = 0,    /* y has `sizes` */
    TW_ASPECT_NOT_LARGER = 1, /* all of `axes` take the least of their scales */
    TW_ASPECT_NOT_SMALLER = 2 /* the greatest */
} tw_aspect_policy;

#define TW_MAX_RESIZED_AXES 4
#define TW_MAX_RESIZED_LENGTH (1 << 24)

/* Give either `scales` or `sizes`, with a number for each of `axes`. Each choice defaults to its
 * first. */
typedef struct tw_resize_attrs {
    tw_resize_mode mode;
    tw_coordinates coordinate_transformation_mode;
    tw_nearest_mode nearest_mode;
    tw_aspect_policy keep_aspect_ratio_policy;
    tw_list axes; /* default empty, which is all of them */
    tw_list sizes;
    tw_floats scales; /* above 0; a length becomes floor(length * scale) */
    /* For TF_CROP_AND_RESIZE alone: the starts and then the ends, -1024 to 1024, where 0 is the
     * first element and 1 the last. Default empty, which is 0 to 1. */
    tw_floats roi;
    float extrapolation_value; /* for what such a roi puts outside x; default 0 */
    float cubic_coeff_a;       /* -3 to 0; default -0.75 */
    int64_t antialias;         /* a scale below 1 widens the linear or cubic filter */
    int64_t exclude_outside;   /* it drops its taps outside x, where it would repeat the edge */
} tw_resize_attrs;

/* Their members of tw_op. */
#define TW_POOLING_ATTRIBUTES           \
    tw_max_pool_attrs max_pool;         \
    tw_average_pool_attrs average_pool; \
    tw_resize_attrs resize;

#endif
