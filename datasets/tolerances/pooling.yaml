# More rows of ../tolerances.yaml, which explains them. docs/families/pooling.md has the bounds.
format: 1
operators:
  - op: max_pool
    output: y
    gathered: 1
    reason: >-
      It is exact, but for quantizing. On a device that flushes subnormals any of them may pass for
      another; only there, and for the rounding of a dequantized value, does the reference gather.
  - op: global_max_pool
    gathered: 1
    reason: It is reduce_max.
  - op: average_pool
    judge: strict
    ulp: 2.5
    gathered: 0x1p-24
    reason: >-
      A division is 2.5 ULP off. The reference counts the additions, each 2^-24 of the terms'
      magnitudes, unless every partial sum is exact.
  - op: average_pool
    judge: standard
    ulp: 1
    gathered: 0x1p-24
    reason: >-
      The reference counts the division too, as each term may have its own. The ULP is for a
      subnormal result.
  - op: global_average_pool
    judge: strict
    ulp: 3.5
    gathered: 0x1p-24
    reason: It is reduce_mean.
  - op: global_average_pool
    judge: standard
    ulp: 1
    gathered: 0x1p-24
    reason: It is reduce_mean.
  - op: resize
    gathered: 0x1p-24
    reason: >-
      nearest is exact, but for quantizing. For a filter the reference counts the rounding of each
      weight, product and sum, and at standard those of a coordinate in f32 too.
