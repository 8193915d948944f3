/* The convolution operators. <twinop/operator_list.h> explains the rows, and
 * <twinop/families/sliding.h> the window's attributes. */
#ifndef TWINOP_FAMILIES_CONVOLUTION_H
#define TWINOP_FAMILIES_CONVOLUTION_H

#include <twinop/families/sliding.h>

/* clang-format off */
#define TW_CONVOLUTION_OPERATORS(X) \
    X(CONV, conv, convolution, conv, FLOAT, \
      "y[n, m, o] = bias[m] + sum(x[n, c, o * stride + t * dilation - pad] * w[m, c, t])") \
    X(CONV_TRANSPOSE, conv_transpose, convolution, conv_transpose, FLOAT, \
      "y[n, m, i * stride + t * dilation - pad] = bias[m] + sum(x[n, c, i] * w[c, m, t])") \
    X(CONV_INTEGER, conv_integer, convolution, conv_integer, QUANTIZED_8, \
      "y = conv(x - x.zero, w - w.zero), in s32") \
    X(Q_LINEAR_CONV, q_linear_conv, convolution, q_linear_conv, QUANTIZED_8, \
      "y = quantize((conv_integer(x, w) + bias) * x.scale * w.scale)")
/* clang-format on */

/* For all four. */
typedef struct tw_conv_attrs {
    tw_auto_pad auto_pad;
    int64_t group;        /* divides the channels of x and of y; default 1 */
    tw_list kernel_shape; /* empty, or the spatial axes of w */
    tw_list strides, dilations, pads;
    /* Only conv_transpose has these, with a number for each spatial axis or none. */
    tw_list output_padding; /* added at the end of y; less than the stride or the dilation */
    tw_list output_shape;   /* decides the padding, in place of `pads` */
} tw_conv_attrs;

/* Their members of tw_op. */
#define TW_CONVOLUTION_ATTRIBUTES tw_conv_attrs conv;

#endif
