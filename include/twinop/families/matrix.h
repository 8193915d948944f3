/* The matrix operators. <twinop/operator_list.h> explains the rows. */
#ifndef TWINOP_FAMILIES_MATRIX_H
#define TWINOP_FAMILIES_MATRIX_H

#include <twinop/families/list.h>

/* clang-format off */
#define TW_MATRIX_OPERATORS(X) \
    X(MAT_MUL, mat_mul, matrix, mat_mul, FLOAT, \
      "y[i, j] = sum(a[i, k] * b[k, j]), for each of the batches, which broadcast") \
    X(GEMM, gemm, matrix, gemm, FLOAT, \
      "y = alpha * mat_mul(a, b) + beta * c, where a and b may be transposed first") \
    X(MAT_MUL_INTEGER, mat_mul_integer, matrix, mat_mul_integer, QUANTIZED_8, \
      "y = mat_mul(a - a.zero, b - b.zero), in s32") \
    X(Q_LINEAR_MAT_MUL, q_linear_mat_mul, matrix, q_linear_mat_mul, QUANTIZED_8, \
      "y = quantize(mat_mul_integer(a, b) * a.scale * b.scale)")
/* clang-format on */

typedef struct tw_gemm_attrs {
    float alpha, beta;        /* finite; default 1. With a beta of 0, c is not read */
    int64_t trans_a, trans_b; /* 0 or 1; default 0 */
} tw_gemm_attrs;

/* Their members of tw_op. */
#define TW_MATRIX_ATTRIBUTES tw_gemm_attrs gemm;

#endif
