# More rows of ../tolerances.yaml, which explains them. Each reference gathers in units of 2^-24;
# docs/families/normalization.md derives what it gathers.
format: 1
operators:
  - op: softmax
    ulp: 7
    gathered: 0x1p-24
    reason: >-
      A division, or a reciprocal, is 2.5 ULP off, which is up to 5 of a result in another binade; a
      product and the store add 2. The reference counts the exponentials and the sum.
  - op: log_softmax
    ulp: 9
    gathered: 0x1p-24
    reason: >-
      log is 3 ULP off, which is up to 6 of a result in another binade, and 8 by way of log2. It has
      the sign of x - max, so their sum cancels nothing and adds 1. The reference counts the
      exponentials and their sum.
  - op: [layer_normalization, rms_normalization, batch_normalization, instance_normalization,
         group_normalization]
    ulp: 1
    gathered: 0x1p-24
    reason: >-
      For adding the bias. That may cancel, so the reference counts all the steps before it, as for
      mean_stddev_norm, at the size of the product with the scale.
  - op: layer_normalization
    output: mean
    ulp: 7
    gathered: 0x1p-24
    reason: An addition, and a division (2.5 ULP, up to 5 in another binade). The reference counts the sum.
  - op: layer_normalization
    output: inv_std_dev
    ulp: 14
    gathered: 0x1p-24
    reason: As for y of mean_stddev_norm at standard. The reference counts the sums.
  - op: batch_normalization
    output: running_mean
    ulp: 1
    gathered: 0x1p-24
    reason: &running For the last addition. That may cancel, so the reference counts the steps before it.
  - {op: batch_normalization, output: running_var, ulp: 1, gathered: 0x1p-24, reason: *running}
  - op: lp_normalization
    judge: strict
    ulp: 7
    gathered: 0x1p-24
    reason: >-
      A reciprocal is 2.5 ULP off, which is up to 5 of a result in another binade, and rsqrt less; a
      product and the store add 2. The reference counts the sum.
  - op: lp_normalization
    judge: standard
    ulp: 14
    gathered: 0x1p-24
    reason: >-
      sqrt (3 ULP) and a reciprocal (2.5) are up to 11 of a result in another binade; dequantizing, a
      product and the store add 3.
  - op: lrn
    ulp: 38
    gathered: 0x1p-24
    reason: >-
      pow is 16 ULP off and a division 2.5, which is up to 37 of a result in another binade; a product
      adds 1. The reference counts the sum, and at standard a power by way of exp and log.
