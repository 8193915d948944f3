/* The reduction operators. <twinop/operator_list.h> explains the rows. */
#ifndef TWINOP_FAMILIES_REDUCTION_H
#define TWINOP_FAMILIES_REDUCTION_H

#include <twinop/families/list.h>

/* clang-format off */
#define TW_REDUCTION_OPERATORS(X) \
    X(REDUCE_SUM, reduce_sum, reduction, reduce, NUMBER, "y = sum(x), over axes") \
    X(REDUCE_MEAN, reduce_mean, reduction, reduce, NUMBER, "y = sum(x) / count, over axes") \
    X(REDUCE_MIN, reduce_min, reduction, reduce, ANY, "y = min(x), over axes") \
    X(REDUCE_MAX, reduce_max, reduction, reduce, ANY, "y = max(x), over axes") \
    X(REDUCE_PROD, reduce_prod, reduction, reduce_prod, NUMBER, "y = product(x), over axes") \
    X(REDUCE_L1, reduce_l1, reduction, reduce, NUMBER, "y = sum(abs(x)), over axes") \
    X(REDUCE_L2, reduce_l2, reduction, reduce, NUMBER, "y = sqrt(sum(x * x)), over axes") \
    X(REDUCE_SUM_SQUARE, reduce_sum_square, reduction, reduce, NUMBER, \
      "y = sum(x * x), over axes") \
    X(REDUCE_LOG_SUM_EXP, reduce_log_sum_exp, reduction, reduce_log_sum_exp, REAL, \
      "y = log(sum(exp(x))), over axes") \
    X(ARG_MIN, arg_min, reduction, arg, NUMBER, "y = the index of min(x), along axis") \
    X(ARG_MAX, arg_max, reduction, arg, NUMBER, "y = the index of max(x), along axis") \
    X(CUM_SUM, cum_sum, reduction, cum_sum, NUMBER, "y[i] = x[0] + ... + x[i], along axis") \
    X(TOP_K, top_k, reduction, top_k, NUMBER, \
      "y, indices = the k greatest of x in order, and their indices, along axis")
/* clang-format on */

/* An axis may be negative, to count from the end. A flag is 0 or 1. */

typedef struct tw_reduce_attrs {
    tw_list axes;                 /* default empty, which is all of them */
    int64_t keepdims;             /* the reduced axes stay, with length 1; default 1 */
    int64_t noop_with_empty_axes; /* an empty `axes` is none of them; default 0 */
} tw_reduce_attrs;

typedef struct tw_arg_attrs {
    int64_t axis;              /* default 0 */
    int64_t keepdims;          /* default 1 */
    int64_t select_last_index; /* among equals; default 0 */
} tw_arg_attrs;

typedef struct tw_cum_sum_attrs {
    int64_t axis;      /* default 0 */
    int64_t exclusive; /* y[i] leaves out x[i]; default 0 */
    int64_t reverse;   /* sums from the end; default 0 */
} tw_cum_sum_attrs;

typedef struct tw_top_k_attrs {
    int64_t k;       /* 0 to the length of the axis; default 1 */
    int64_t axis;    /* default -1 */
    int64_t largest; /* 0 takes the least instead; default 1 */
    int64_t sorted;  /* default 1; the result is sorted either way */
} tw_top_k_attrs;

/* Their members of tw_op. */
#define TW_REDUCTION_ATTRIBUTES \
    tw_reduce_attrs reduce;     \
    tw_arg_attrs arg;           \
    tw_cum_sum_attrs cum_sum;   \
    tw_top_k_attrs top_k;

#endif
