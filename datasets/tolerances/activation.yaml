# More rows of ../tolerances.yaml, which explains them. docs/families/activation.md derives what the
# reference gathers.
#
# A step that is n ULP off moves a result in another binade by up to 2n, and a rounding by 1.
format: 1
operators:
  - op: [relu, clip, thresholded_relu]
    gathered: &unit 0x1p-24
    reason: It is exact, but for a quantized result and a subnormal that a device flushes.
  - {op: leaky_relu, gathered: *unit, reason: Its one product is correctly rounded.}
  - {op: tanh, ulp: 5, gathered: *unit, reason: The specification's limit.}
  - op: [elu, selu, celu]
    ulp: 8
    gathered: *unit
    reason: >-
      expm1 counts 6 and two products 2. The reference gathers celu's division, and at standard the
      error of exp in exp(x) - 1.
  - op: sigmoid
    ulp: 13
    gathered: *unit
    reason: exp counts 6, a sum 1, a reciprocal 5 and a product 1.
  - op: swish
    ulp: 14
    gathered: *unit
    reason: sigmoid counts 13 and a product 1. The reference gathers the rounding of alpha * x.
  - op: hard_sigmoid
    judge: strict
    ulp: 0.5
    gathered: *unit
    reason: The sum is correctly rounded. The reference gathers the rounding of the product.
  - op: hard_sigmoid
    judge: standard
    ulp: 3.5
    gathered: *unit
    reason: In (x + 3) / 6 a sum counts 1 and the division 2.5. The reference gathers that of x / 6.
  - op: hard_swish
    judge: strict
    ulp: 4
    gathered: *unit
    reason: x + 3, the constant 1 / 6 and two products are each rounded.
  - op: hard_swish
    judge: standard
    ulp: 7
    gathered: *unit
    reason: >-
      A sum and a product count 2, and a division 5. The reference gathers what the sum cancels.
  - op: softplus
    ulp: 13
    gathered: *unit
    reason: >-
      exp and a logarithm count 6 each, and a sum 1. At standard the reference gathers the rounding
      of 1 + exp(x).
  - op: softsign
    ulp: 7
    gathered: *unit
    reason: A sum counts 1, a reciprocal 5 and a product 1.
  - op: gelu
    ulp: 35
    gathered: *unit
    reason: >-
      erfc counts 32, its rounded argument 2 and a product 1. The reference gathers what that
      argument does in the tail, and at standard what 1 + erf cancels.
  - op: mish
    judge: strict
    ulp: 15
    gathered: *unit
    reason: As a quotient in exp(x), which counts 6, with a division (5) and four roundings.
  - op: mish
    judge: standard
    ulp: 24
    gathered: *unit
    reason: >-
      softplus counts 13, tanh 10 and a product 1. The reference gathers the rounding of 1 + exp(x).
