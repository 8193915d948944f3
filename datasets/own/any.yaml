# The cases of a user's own operator, unless its dataset has sweeps. It takes the place of `less`,
# and its first two inputs those of a and b. Each kernel keeps the kinds of case that it asks for.
format: 1
include: twinop:sets.yaml
op: less
sets:
  plain: [$floats, bool, $integers]
sweeps:
  - {name: first look, suite: smoke, dtype: $plain, shape: [5x37, 4x64, 1], fill: [uniform, edges]}
  - {name: widths, dtype: $plain, shape: [$rows, 1..18, 1023..1025]}
  - {name: heights, dtype: $plain, shape: [$heights, 64x64, 32x256]}
  - {name: fills, dtype: $plain, shape: [1, 8x2, 7x37, 4x64, 3x1024], fill: [wide, edges, offset, constant, sparse]}
  - {name: ranks, dtype: $plain, shape: [$ranks, $empty], fill: [uniform, edges]}
  - {name: layouts, dtype: $plain, shape: [37, 7x37, 4x64, 3x5x7, 2x3x4x16], layout: [padded, offset, strided, transposed, channels_last], fill: [uniform, edges]}
  - {name: in place, dtype: $plain, shape: [37, 4x64, 3x1025], inplace: [a, b], fill: [uniform, edges]}
  - name: broadcasts
    dtype: $plain
    zip:
      a.shape: [5x37, 5x37, 5x37, 37, 4x1x7, 8x64, 8x64, 1]
      b.shape: [37, 5x1, scalar, 5x37, 3x7, 64, 8x1, 64]
    shape: 1  # of any further inputs
    fill: [uniform, edges]
  - {name: large, suite: nightly, dtype: $plain, shape: [$primes, 1083x1921, 1024x1024], fill: [uniform, wide, edges]}
  - {name: every value, suite: nightly, dtype: [f16, bf16, u8, s8, u16, s16], shape: 256x256, fill: exhaustive}
