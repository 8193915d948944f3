# More rows of ../tolerances.yaml, which explains them.
format: 1
operators:
  - op: requantize
    reason: Dequantizing is bit-exact, which leaves only the error of quantizing.
  - op: dynamic_quantize_linear
    output: y_scale
    judge: standard
    ulp: 2.5
    reason: The specification's limit for a division.
  - op: dynamic_quantize_linear
    output: y_zero_point
    judge: standard
    gathered: 1
    reason: >-
      The scale and the division by it are each off by up to 6 * 2^-24, as for quantize. The
      reference gathers that share of the quotient.
  - op: dynamic_quantize_linear
    judge: standard
    gathered: 1
    reason: As for y_zero_point, and one step more where that may be either neighbour.
