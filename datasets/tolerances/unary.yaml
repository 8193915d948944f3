# More rows of ../tolerances.yaml, which explains them.
#
# Nothing gathers in these operators but a quantized result that a device flushes.
format: 1
operators:
  - op: [abs, neg, sign, ceil, floor, round]
    gathered: &unit 0x1p-24
    reason: It is exact. Only a quantized result, which is divided by its scale, may be off.
  - {op: rsqrt, judge: strict, ulp: 2, gathered: *unit, reason: &limit The specification's limit.}
  - op: rsqrt
    judge: standard
    ulp: 8.5
    gathered: *unit
    reason: sqrt is 3 ULP off, which is up to 6 of a result in another binade; a division adds 2.5.
  - {op: reciprocal, ulp: 2.5, gathered: *unit, reason: *limit}
  - {op: [sqrt, exp, log], ulp: 3, gathered: *unit, reason: *limit}
  - {op: [sin, cos, asin, acos, sinh, cosh, asinh, acosh], ulp: 4, gathered: *unit, reason: *limit}
  - {op: [tan, atan, atanh], ulp: 5, gathered: *unit, reason: *limit}
  - {op: erf, ulp: 16, gathered: *unit, reason: *limit}
