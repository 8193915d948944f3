# More rows of ../tolerances.yaml, which explains them. docs/families/reduction.md has the bounds.
format: 1
operators:
  - op: [reduce_sum, reduce_l1, reduce_sum_square, cum_sum]
    gathered: 0x1p-24
    reason: >-
      The reference counts the roundings that a term goes through, each 2^-24 of the terms'
      magnitudes. Zeros do not count, and nothing does where every partial sum is exact.
  - op: reduce_mean
    judge: strict
    ulp: 3.5
    gathered: 0x1p-24
    reason: The sum is counted as for reduce_sum. A division is 2.5 ULP off, and a rounded count 1.
  - op: reduce_mean
    judge: standard
    ulp: 1
    gathered: 0x1p-24
    reason: >-
      The reference counts the division too, as each term may have its own. The ULP is for a
      subnormal result.
  - op: reduce_l2
    judge: strict
    ulp: 3.5
    gathered: 0x1p-24
    reason: >-
      sqrt is 3 ULP off, and scaling it back may round a subnormal. The reference carries the error
      of the sum through the root.
  - op: reduce_l2
    judge: standard
    ulp: 7
    gathered: 0x1p-24
    reason: >-
      sqrt is 3 ULP off, which is up to 6 of a product in another binade, and that product is one more.
  - op: reduce_prod
    gathered: 0x1p-24
    reason: Each product is correctly rounded. The reference counts those that are not by a power of two.
  - op: reduce_log_sum_exp
    ulp: 0.5
    gathered: 0x1p-24
    reason: >-
      The reference counts 8 roundings for each step of the sum (exp is 3 ULP off), those of the
      arguments, and log's 3 ULP. Adding the greatest term back is the half ULP.
  - op: [reduce_min, reduce_max]
    gathered: 1
    reason: >-
      They are exact, but for quantizing. At standard, on a device that flushes subnormals, any of
      them may pass for another; only there does the reference gather anything.
