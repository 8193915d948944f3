/* The image operators. <twinop/operator_list.h> explains the rows. */
#ifndef TWINOP_FAMILIES_IMAGE_H
#define TWINOP_FAMILIES_IMAGE_H

#include <twinop/families/list.h>

/* clang-format off */
#define TW_IMAGE_OPERATORS(X) \
    X(SOBEL, sobel, image, gradient, BYTE, \
      "gx, gy = right - left, below - above, weighted 1, 2, 1") \
    X(SCHARR, scharr, image, gradient, BYTE, \
      "gx, gy = right - left, below - above, weighted 3, 10, 3") \
    X(BOX_FILTER, box_filter, image, filter, BYTE, "y = floor(mean(x)), over 3x3 pixels") \
    X(GAUSSIAN_FILTER, gaussian_filter, image, filter, BYTE, \
      "y = floor(mean(x)), over 3x3 pixels weighted 1, 2, 1 each way") \
    X(MEDIAN_FILTER, median_filter, image, filter, BYTE, "y = median(x), over 3x3 pixels") \
    X(DILATE, dilate, image, filter, BYTE, "y = max(x), over 3x3 pixels") \
    X(ERODE, erode, image, filter, BYTE, "y = min(x), over 3x3 pixels") \
    X(THRESHOLD, threshold, image, threshold, PIXEL, \
      "y = x > value, or lower <= x <= upper ? true_value : false_value") \
    X(ABS_DIFF, abs_diff, image, abs_diff, PIXEL, "y = saturate(abs(a - b))") \
    X(HISTOGRAM, histogram, image, histogram, BYTE, \
      "y[i] = how many pixels have floor((x - offset) * bins / range) == i") \
    X(INTEGRAL_IMAGE, integral_image, image, integral_image, BYTE, \
      "y[i, j] = the sum of x[0..i, 0..j]") \
    X(WARP_AFFINE, warp_affine, image, warp_affine, BYTE, \
      "y[i, j] = x[d * j + e * i + f, a * j + b * i + c], for the matrix a,b,c,d,e,f")
/* clang-format on */

/* The last two axes of a tensor are an image's rows and columns. Any before them count images. */

/* What lies outside an image. */
typedef enum tw_border {
    TW_BORDER_UNDEFINED = 0, /* a result that needs it is not valid */
    TW_BORDER_CONSTANT = 1,
    TW_BORDER_REPLICATE = 2 /* the nearest pixel */
} tw_border;

/* For all the 3x3 filters, sobel and scharr too. */
typedef struct tw_filter_attrs {
    tw_border border;       /* default TW_BORDER_UNDEFINED */
    int64_t constant_value; /* 0 to 255; default 0 */
} tw_filter_attrs;

typedef enum tw_threshold_type {
    TW_THRESHOLD_BINARY = 0, /* x > value */
    TW_THRESHOLD_RANGE = 1   /* lower <= x <= upper */
} tw_threshold_type;

typedef struct tw_threshold_attrs {
    tw_threshold_type type;          /* default TW_THRESHOLD_BINARY */
    int64_t value, lower, upper;     /* numbers of the type of x; default 0, 0 and 255 */
    int64_t true_value, false_value; /* 0 to 255; default 255 and 0 */
} tw_threshold_attrs;

/* Each fits 32 bits with a sign. */
typedef struct tw_histogram_attrs {
    int64_t bins;   /* above 0; default 256 */
    int64_t offset; /* the least value that is counted; default 0 */
    int64_t range;  /* how many values are; above 0; default 256 */
} tw_histogram_attrs;

typedef enum tw_sampling { TW_SAMPLING_NEAREST = 0, TW_SAMPLING_BILINEAR = 1 } tw_sampling;

typedef struct tw_warp_affine_attrs {
    tw_floats matrix;          /* from a place in y to one in x; default 1,0,0,0,1,0 */
    tw_sampling interpolation; /* default TW_SAMPLING_NEAREST */
    tw_border border;          /* default TW_BORDER_UNDEFINED */
    int64_t constant_value;    /* 0 to 255; default 0 */
} tw_warp_affine_attrs;

/* Their members of tw_op. */
#define TW_IMAGE_ATTRIBUTES       \
    tw_filter_attrs filter;       \
    tw_threshold_attrs threshold; \
    tw_histogram_attrs histogram; \
    tw_warp_affine_attrs warp_affine;

#endif
