/* The activation operators. <twinop/operator_list.h> explains the rows. */
#ifndef TWINOP_FAMILIES_ACTIVATION_H
#define TWINOP_FAMILIES_ACTIVATION_H

/* clang-format off */
#define TW_ACTIVATION_OPERATORS(X) \
    X(RELU, relu, activation, unary, NUMBER, "y = max(x, 0)") \
    X(LEAKY_RELU, leaky_relu, activation, leaky_relu, REAL, "y = x < 0 ? alpha * x : x") \
    X(CLIP, clip, activation, clip, NUMBER, "y = min(max(x, min), max)") \
    X(ELU, elu, activation, elu, REAL, "y = x < 0 ? alpha * (exp(x) - 1) : x") \
    X(SELU, selu, activation, selu, REAL, "y = gamma * (x < 0 ? alpha * (exp(x) - 1) : x)") \
    X(CELU, celu, activation, celu, REAL, "y = x < 0 ? alpha * (exp(x / alpha) - 1) : x") \
    X(SIGMOID, sigmoid, activation, unary, REAL, "y = 1 / (1 + exp(-x))") \
    X(HARD_SIGMOID, hard_sigmoid, activation, hard_sigmoid, REAL, \
      "y = clip(alpha * x + beta, 0, 1)") \
    X(HARD_SWISH, hard_swish, activation, unary, REAL, "y = x * clip(x / 6 + 1 / 2, 0, 1)") \
    X(TANH, tanh, activation, unary, REAL, "y = tanh(x)") \
    X(SOFTPLUS, softplus, activation, unary, REAL, "y = log(1 + exp(x))") \
    X(SOFTSIGN, softsign, activation, unary, REAL, "y = x / (1 + |x|)") \
    X(GELU, gelu, activation, gelu, REAL, \
      "y = x / 2 * (1 + erf(x / sqrt(2))), or with tanh(sqrt(2 / pi) * (x + 0.044715 * x^3))") \
    X(SWISH, swish, activation, swish, REAL, "y = x * sigmoid(alpha * x)") \
    X(MISH, mish, activation, unary, REAL, "y = x * tanh(softplus(x))") \
    X(THRESHOLDED_RELU, thresholded_relu, activation, thresholded_relu, REAL, \
      "y = x > alpha ? x : 0")
/* clang-format on */

/* Each float here must be finite, and not subnormal. */

typedef struct tw_alpha_attrs {
    float alpha; /* default 1, but 0.01 for leaky_relu; not 0 for celu */
} tw_leaky_relu_attrs, tw_elu_attrs, tw_celu_attrs, tw_swish_attrs, tw_thresholded_relu_attrs;

typedef struct tw_clip_attrs {
    double min, max; /* not NaN, and whole for a plain integer; default -inf and inf */
} tw_clip_attrs;

typedef struct tw_selu_attrs {
    float alpha; /* default 1.6732632 */
    float gamma; /* default 1.050701 */
} tw_selu_attrs;

typedef struct tw_hard_sigmoid_attrs {
    float alpha; /* default 0.2 */
    float beta;  /* default 0.5 */
} tw_hard_sigmoid_attrs;

typedef enum tw_approximate { TW_APPROXIMATE_NONE = 0, TW_APPROXIMATE_TANH = 1 } tw_approximate;

typedef struct tw_gelu_attrs {
    tw_approximate approximate; /* default TW_APPROXIMATE_NONE */
} tw_gelu_attrs;

/* Their members of tw_op. */
#define TW_ACTIVATION_ATTRIBUTES        \
    tw_leaky_relu_attrs leaky_relu;     \
    tw_clip_attrs clip;                 \
    tw_elu_attrs elu;                   \
    tw_selu_attrs selu;                 \
    tw_celu_attrs celu;                 \
    tw_hard_sigmoid_attrs hard_sigmoid; \
    tw_gelu_attrs gelu;                 \
    tw_swish_attrs swish;               \
    tw_thresholded_relu_attrs thresholded_relu;

#endif
