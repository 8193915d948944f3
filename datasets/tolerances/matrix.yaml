# More rows of ../tolerances.yaml, which explains them. docs/families/matrix.md has the bounds.
format: 1
operators:
  - op: [mat_mul, gemm, conv, conv_transpose]
    gathered: 0x1p-24
    reason: >-
      The reference counts the roundings that a product goes through in any order, each 2^-24 of the
      products' magnitudes. Zeros do not count, and nothing does where every partial sum is exact.
  - op: [q_linear_mat_mul, q_linear_conv]
    gathered: 0x1p-24
    reason: The sum is exact. The reference counts its rounding to f32, and one for each scale.
