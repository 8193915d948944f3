/* The forms of <twinop/families/matrix.h>, for ops.h. */
#define TWI_TYPES_QUANTIZED_8 (TW_DTYPE_BIT(TW_QU8) | TW_DTYPE_BIT(TW_QS8))

TWI_DECLARE_FORM(mat_mul, 2, 1, 0);
TWI_DECLARE_FORM(gemm, 3, 1, 4);
TWI_DECLARE_FORM(mat_mul_integer, 2, 1, 0);
TWI_DECLARE_FORM(q_linear_mat_mul, 2, 1, 0);
