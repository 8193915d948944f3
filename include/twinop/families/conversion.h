/* The conversion operators. <twinop/operator_list.h> explains the rows. */
#ifndef TWINOP_FAMILIES_CONVERSION_H
#define TWINOP_FAMILIES_CONVERSION_H

#include <twinop/families/binary.h>

/* clang-format off */
#define TW_CONVERSION_OPERATORS(X) \
    X(CAST, cast, conversion, cast, UNQUANTIZED, "y = x, in the type of y") \
    X(REQUANTIZE, requantize, conversion, requantize, QUANTIZED, "y = quantize(dequantize(x))") \
    X(DYNAMIC_QUANTIZE_LINEAR, dynamic_quantize_linear, conversion, dynamic_quantize_linear, F32, \
      "y = quantize(x), with the y_scale and y_zero_point that span x and 0")
/* clang-format on */

typedef struct tw_cast_attrs {
    tw_overflow overflow; /* from one integer type to another; default TW_OVERFLOW_WRAP */
} tw_cast_attrs;

/* Their members of tw_op. */
#define TW_CONVERSION_ATTRIBUTES tw_cast_attrs cast;

#endif
