/* The normalization operators. <twinop/operator_list.h> explains the rows. */
#ifndef TWINOP_FAMILIES_NORMALIZATION_H
#define TWINOP_FAMILIES_NORMALIZATION_H

#include <twinop/families/list.h>

/* clang-format off */
#define TW_NORMALIZATION_OPERATORS(X) \
    X(SOFTMAX, softmax, normalization, softmax, REAL, "y = exp(x) / sum(exp(x)), along axis") \
    X(LOG_SOFTMAX, log_softmax, normalization, softmax, REAL, \
      "y = x - log(sum(exp(x))), along axis") \
    X(LAYER_NORMALIZATION, layer_normalization, normalization, layer_normalization, FLOAT, \
      "y = (x - mean) / sqrt(variance + epsilon) * scale + bias, over the axes from axis on") \
    X(RMS_NORMALIZATION, rms_normalization, normalization, rms_normalization, FLOAT, \
      "y = x / sqrt(mean(x^2) + epsilon) * scale, over the axes from axis on") \
    X(BATCH_NORMALIZATION, batch_normalization, normalization, batch_normalization, FLOAT, \
      "y = (x - input_mean) / sqrt(input_var + epsilon) * scale + bias, for each channel") \
    X(INSTANCE_NORMALIZATION, instance_normalization, normalization, instance_normalization, \
      FLOAT, "y = (x - mean) / sqrt(variance + epsilon) * scale + bias, over the axes from 2 on") \
    X(GROUP_NORMALIZATION, group_normalization, normalization, group_normalization, FLOAT, \
      "y = (x - mean) / sqrt(variance + epsilon) * scale + bias, over each group of channels") \
    X(LP_NORMALIZATION, lp_normalization, normalization, lp_normalization, REAL, \
      "y = x / sum(|x|^p)^(1/p), along axis") \
    X(LRN, lrn, normalization, lrn, FLOAT, \
      "y = x / (bias + alpha / size * sum(x^2))^beta, over size neighbouring channels")
/* clang-format on */

/* A negative axis counts from the end. Channels are axis 1. Each epsilon is finite and above 0,
 * and 1e-5 by default. A stash_type is ONNX's number for the type of the statistics: 1 for f32 (the
 * default) or 16 for bf16. They are computed in f32 either way. */

/* For log_softmax too. */
typedef struct tw_softmax_attrs {
    int64_t axis; /* default -1 */
} tw_softmax_attrs;

typedef struct tw_layer_normalization_attrs {
    int64_t axis; /* the first of a row's; default -1 */
    float epsilon;
    int64_t stash_type;
} tw_layer_normalization_attrs;

typedef tw_layer_normalization_attrs tw_rms_normalization_attrs;

typedef struct tw_batch_normalization_attrs {
    float epsilon;
    float momentum;        /* the old statistics' share of the running ones, 0 to 1; default 0.9 */
    int64_t training_mode; /* 1 normalizes by the moments of x itself; default 0 */
} tw_batch_normalization_attrs;

typedef struct tw_instance_normalization_attrs {
    float epsilon;
} tw_instance_normalization_attrs;

typedef struct tw_group_normalization_attrs {
    float epsilon;
    int64_t num_groups; /* divides the number of channels; default 1 */
    int64_t stash_type;
} tw_group_normalization_attrs;

typedef struct tw_lp_normalization_attrs {
    int64_t axis; /* default -1 */
    int64_t p;    /* 1 or 2; default 2 */
} tw_lp_normalization_attrs;

typedef struct tw_lrn_attrs {
    float alpha, beta, bias; /* finite and not negative; default 0.0001, 0.75 and 1 */
    int64_t size;            /* 1 or more; default 1 */
} tw_lrn_attrs;

/* Their members of tw_op. */
#define TW_NORMALIZATION_ATTRIBUTES                         \
    tw_softmax_attrs softmax;                               \
    tw_layer_normalization_attrs layer_normalization;       \
    tw_rms_normalization_attrs rms_normalization;           \
    tw_batch_normalization_attrs batch_normalization;       \
    tw_instance_normalization_attrs instance_normalization; \
    tw_group_normalization_attrs group_normalization;       \
    tw_lp_normalization_attrs lp_normalization;             \
    tw_lrn_attrs lrn;

#endif
