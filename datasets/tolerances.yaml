# How far a result may be from its true value. docs/judging.md says how the judge uses this.
#
# An output with no row under `operators` is bit-exact. With one, an element may be off by
#
#   (the row's ulp + its type's ulp) * an f32 ULP of the true value
#     + the row's gathered * the error that the reference gathered there
#
# before it is rounded to be stored. The specification is OpenCL 1.2's, section 7.4.
format: 1

types:
  - dtype: [bool, u8, s8, u16, s16, u32, s32, s64, qu8, qs8, qu16, qs16]
    ulp: 0
    reason: Storing an integer loses nothing.
  - dtype: f32
    ulp: 0
    reason: It is the type of the arithmetic, whose last rounding is the store.
  - dtype: [f16, bf16]
    ulp: 0.5
    reason: The result is rounded to f32 before it is rounded to be stored.

# For an operator that dequantizes, computes and quantizes, beside its own row.
quantizing:
  ulp: 7
  reason: >-
    The result is rounded to f32, and its division by the scale is 2.5 ULP off, which is up to 5 of a
    quotient in another binade; a reciprocal and a product are one more.

# The files in tolerances/ have more rows. `op` may be a list.
operators:
  - op: mean_stddev_norm
    judge: strict
    ulp: 8
    gathered: 0x1p-24
    reason: >-
      rsqrt is 2 ULP off, which is up to 4 of a result in another binade; two subtractions add 2,
      and so do the four roundings of epsilon, which the root halves. The reference counts the
      roundings of the sums, each 2^-24 of its terms.
  - op: mean_stddev_norm
    judge: standard
    ulp: 14
    gathered: 0x1p-24
    reason: >-
      sqrt (3 ULP) and a reciprocal (2.5) are up to 11 of a result in another binade; adding
      epsilon, a subtraction and a product add 3. The sums are counted as for strict.
  - op: magnitude_phase
    output: magnitude
    judge: standard
    ulp: 4
    reason: >-
      hypot is 4 ULP off. sqrt is 3, and halves the two roundings of the sum of squares. The
      reference allows this only for the l2 norm of s16.
  - op: magnitude_phase
    output: phase
    gathered: 0.001
    reason: >-
      By definition the neighbour is right within 0.001 steps of a boundary. atan2's 6 ULP are
      0.0001 degrees.
  - op: quantize
    judge: standard
    gathered: 0x6p-24
    reason: >-
      A division, or a reciprocal, is 2.5 ULP off, which is up to 5 * 2^-24 of the quotient; a
      product adds one more. The reference gathers the quotient, unless the scale is a power of two.
  - op: quantize_minmax
    judge: standard
    gathered: 0x6p-24
    reason: As for quantize, with the width of the range as the divisor.
  - op: minmax
    gathered: 1
    reason: >-
      It is exact, but on a device that flushes subnormals any of them may pass for a zero; only
      there does the reference gather anything.
