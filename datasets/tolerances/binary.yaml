# More rows of ../tolerances.yaml, which explains them. Integers are exact, but for a power whose
# exponent is not whole. docs/families/binary.md says what the references gather.
format: 1
operators:
  - op: [add, sub, mul, p_relu, mod, min, max]
    gathered: 1
    reason: >-
      Floats are bit-exact, as the specification rounds a sum or a product correctly and fmod is
      exact. The reference gathers only for quantized terms, and where subnormals may be flushed.
  - op: squared_difference
    ulp: 2
    gathered: 1
    reason: The difference is rounded, and squaring doubles that.
  - op: div
    ulp: 2.5
    gathered: 1
    reason: The specification's limit.
  - op: pow
    ulp: 16
    gathered: 1
    reason: >-
      The specification's limit. The reference gathers the rounding of an integer operand to f32,
      and at standard the error of a logarithm.
  - op: hypot
    judge: strict
    ulp: 4
    gathered: 1
    reason: The specification's limit.
  - op: hypot
    judge: standard
    ulp: 11
    gathered: 1
    reason: >-
      In m * sqrt(1 + r^2) the root is 3 ULP off, which is up to 6 of a result in another binade.
      The ratio's 2.5 count as 5 and are halved, and the roundings add 2.5.
  - op: atan2
    judge: strict
    ulp: 6
    gathered: 1
    reason: The specification's limit.
  - op: atan2
    judge: standard
    ulp: 17
    gathered: 1
    reason: >-
      atan (5 ULP) of a quotient (2.5) is up to 15 of a result in another binade, and adding a
      rounded pi makes 2 more.
