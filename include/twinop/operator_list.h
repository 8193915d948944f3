/* The one list of operators. The enum, the operator table, the table of planners and the table of
 * references all follow from it. Codes are the rows' places, so a new row goes at the very end.
 *
 *   X(CODE, name, family, form, types, formula)
 *
 * Operators of one form share their tensors, attributes, checks and planner. `types` names the
 * set of types that the data inputs may have. */
#ifndef TWINOP_OPERATOR_LIST_H
#define TWINOP_OPERATOR_LIST_H

#include <twinop/families/activation.h>
#include <twinop/families/binary.h>
#include <twinop/families/conversion.h>
#include <twinop/families/convolution.h>
#include <twinop/families/image.h>
#include <twinop/families/matrix.h>
#include <twinop/families/movement.h>
#include <twinop/families/normalization.h>
#include <twinop/families/pooling.h>
#include <twinop/families/reduction.h>
#include <twinop/families/unary.h>

/* clang-format off */
#define TW_OPERATOR_LIST(X) \
    TW_FOUNDING_OPERATORS(X) \
    TW_BINARY_OPERATORS(X) \
    TW_UNARY_OPERATORS(X) \
    TW_ACTIVATION_OPERATORS(X) \
    TW_CONVERSION_OPERATORS(X) \
    TW_REDUCTION_OPERATORS(X) \
    TW_NORMALIZATION_OPERATORS(X) \
    TW_MOVEMENT_OPERATORS(X) \
    TW_MATRIX_OPERATORS(X) \
    TW_CONVOLUTION_OPERATORS(X) \
    TW_POOLING_OPERATORS(X) \
    TW_IMAGE_OPERATORS(X)

#define TW_FOUNDING_OPERATORS(X) \
    X(COPY, copy, movement, copy, ANY, "y = x, bit for bit") \
    X(SHIFT, shift, movement, shift, ANY, \
      "y[i] = i < by ? 0 : x[i - by], along the last axis") \
    X(EQUAL, equal, comparison, compare, ANY, "y = a == b") \
    X(NOT_EQUAL, not_equal, comparison, compare, ANY, "y = a != b") \
    X(GREATER, greater, comparison, compare, ANY, "y = a > b") \
    X(GREATER_OR_EQUAL, greater_or_equal, comparison, compare, ANY, "y = a >= b") \
    X(LESS, less, comparison, compare, ANY, "y = a < b") \
    X(LESS_OR_EQUAL, less_or_equal, comparison, compare, ANY, "y = a <= b") \
    X(QUANTIZE, quantize, conversion, quantize, FLOAT, \
      "y = saturate(round_half_even(x / scale) + zero)") \
    X(DEQUANTIZE, dequantize, conversion, dequantize, QUANTIZED, "y = (x - zero) * scale") \
    X(QUANTIZE_MINMAX, quantize_minmax, conversion, quantize_minmax, F32, \
      "y = clamp(trunc((x - min) / (max - min) * 256), 0, 255)") \
    X(MINMAX, minmax, reduction, minmax, F32, \
      "range = min(x), max(x), over the last three axes") \
    X(MEAN_STDDEV_NORM, mean_stddev_norm, normalization, mean_stddev_norm, FLOAT, \
      "y = (x - mean) / sqrt(variance + epsilon), over the last axis") \
    X(MAGNITUDE_PHASE, magnitude_phase, image, magnitude_phase, GRADIENT, \
      "magnitude = |(gx, gy)|, phase = atan2(gy, gx)")
/* clang-format on */

#endif
