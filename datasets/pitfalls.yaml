# Cases for kernels that take less than ours do: one type, one rank, widths that are multiples of
# 64, no zero point, one output. All are dense, so that every such kernel meets the classic bugs.
format: 1
include: sets.yaml
sets:
  comparisons: [equal, not_equal, greater, greater_or_equal, less, less_or_equal]
  # Whole vectors and work-groups, at each usual rank; then more than 16 bits of index.
  round: [1024, 3x192, 2x4096, 2x3x128, 2x3x2x64]
  long: 2x66048
  ragged: [1, 67, 3x5, 3x333]
sweeps:
  - name: a tail, less than a vector and whole groups, for each type
    op: [copy, $comparisons]
    dtype: $types
    shape: [3, 3x67, 2x64]
    fill: edges
  - name: the same for shifts
    op: shift
    by: 1
    dtype: $types
    shape: [3, 3x67, 2x64]
  - name: the same for dequantize
    op: dequantize
    dtype: $quantized
    y.dtype: $floats
    shape: [3, 3x67]
  - name: the same for quantize
    op: quantize
    dtype: $floats
    y.dtype: $quantized
    shape: [3, 3x67]
    fill: edges

  - name: round comparisons
    suite: smoke
    op: $comparisons
    dtype: [$floats, qu8, qs8]
    shape: 8x64
    fill: edges
  - name: each type and comparison
    op: $comparisons
    dtype: $types
    shape: [3x192, 2x1024]
    fill: edges
    variant: all
  - name: each shape and comparison
    op: $comparisons
    dtype: [f32, f16]
    shape: [$round, $long, $ragged]
    fill: edges
    variant: all
  - name: round broadcasts
    op: $comparisons
    a.shape: 8x64
    b.shape: [64, 8x1, 1]
    fill: edges
    variant: all

  - name: round movement
    suite: smoke
    op: [copy, shift]
    dtype: $floats
    shape: 8x64
    fill: edges
  - name: round copies
    op: copy
    dtype: [f32, f16]
    shape: [$round, $long]
    fill: edges
    variant: all
  - name: round shifts in place
    suite: smoke
    op: shift
    by: [1, 4]
    dtype: [f32, f16]
    shape: 2x256
    inplace: [~, x]
  - name: round shifts
    op: shift
    dtype: [f32, f16]
    zip:
      by: [1, 4, 64, 3, 16, 128]
      shape: [$round, $long]
    inplace: [~, x]
    fill: edges
    variant: all

  # A tie is exact at the standard judge only if the scale is a power of two.
  - name: round ties
    suite: smoke
    op: quantize
    dtype: [f32, f16]
    y.dtype: [qu8, qs8]
    zip: {y.scale: [1, 0.25, 0.5], y.zero: [0, 0, 3]}
    shape: 8x64
    fill: edges
  - name: ties of each type
    op: quantize
    dtype: $floats
    y.dtype: $quantized
    zip: {y.scale: [1, 0.25, 0.1, 0.5], y.zero: [0, 0, 0, 101]}
    shape: [3x192, 2x1024]
    fill: edges
  - name: quantize with no zero point
    op: quantize
    dtype: [f32, f16]
    y.dtype: [qu8, qs8]
    y.scale: 0.125
    shape: [$round, $long, $ragged]
    fill: edges
  - name: quantize per axis with no zero point
    op: quantize
    y.dtype: [qu8, qs8]
    zip: {shape: [3x64, 2x3x128], y.axis: [0, 1]}
    y.scale: $scales_3
    fill: edges
    variant: all
  - name: round dequantize
    suite: smoke
    op: dequantize
    dtype: [qu8, qs8]
    y.dtype: [f32, f16]
    zip: {x.scale: [1, 0.1, 0.1], x.zero: [0, 0, 3]}
    shape: 8x64
  - name: dequantize each type
    op: dequantize
    dtype: $quantized
    y.dtype: $floats
    zip: {x.scale: [1, 0.3, 0.3], x.zero: [0, 0, 101]}
    shape: [3x192, 2x1024]
  - name: dequantize with no zero point
    op: dequantize
    dtype: [qu8, qs8]
    y.dtype: [f32, f16]
    x.scale: 0.3
    shape: [$round, $long, $ragged]
  - name: dequantize per axis with no zero point
    op: dequantize
    dtype: [qu8, qs8]
    zip: {shape: [3x64, 2x3x128], x.axis: [0, 1]}
    x.scale: $scales_3

  # A batch of `offset` that is one row has one sign, which shows a fold that starts from 0.
  - name: round batches
    suite: smoke
    op: [minmax, quantize_minmax]
    shape: 8x1x1x64
    fill: [uniform, edges, offset]
  - name: round batches of each rank
    op: [minmax, quantize_minmax]
    shape: [1x1x1024, 3x4x64, 6x1x1x4096, 2x3x2x64, 2x1x2x33024]
    fill: [uniform, edges, offset, sparse]
    variant: all
  - name: a round batch and its range
    suite: smoke
    op: quantize_minmax
    range: auto
    shape: [2x4x64, 8x1x1x64]
    fill: edges
  - name: round batches and their ranges
    op: quantize_minmax
    range: auto
    shape: [1x1x1024, 3x4x64, 6x1x1x4096, 2x3x2x64, 2x1x2x33024]
    x.fill: edges
    range.fill: [uniform, exact]
    variant: all

  - name: round gradients
    suite: smoke
    op: magnitude_phase
    dtype: [s16, s32]
    zip:
      norm: [l2, l2, l2, l2, l2, l1, l1, l1]
      angle: [signed, signed, signed, unsigned, unsigned, signed, signed, unsigned]
      magnitude: [auto, auto, none, auto, none, auto, auto, auto]
      phase: [auto, none, auto, auto, auto, auto, none, auto]
    shape: 8x64
    fill: edges
  - name: gradients for each output
    op: magnitude_phase
    zip:
      - dtype: [s16, s16, s16, s16, s32]
        norm: [l2, l2, l1, l1, l2]
        angle: [signed, unsigned, signed, unsigned, signed]
      - {magnitude: [auto, auto, none], phase: [auto, none, auto]}
      - shape: [1024, 3x333, 3x192, 2x3x2x64, $long]
        fill: [edges, edges, wide, wide, uniform]
    variant: all

  - name: round rows
    suite: smoke
    op: mean_stddev_norm
    dtype: $floats
    shape: 8x64
    fill: [uniform, offset]
  - name: the widths of models
    op: mean_stddev_norm
    dtype: $floats
    shape: [1024, 4x128, 4x512, 4x768, 4x1024, 4x2048, 2x2x4096, 2x16384]
    fill: [offset, sparse]
    variant: all
  # Each row is consecutive f32 numbers, a little over 8192, whose bits are seed * size. That is as
  # narrow as the standard judge can bound, and a mean of squares loses all of it.
  - name: ramps
    op: mean_stddev_norm
    zip:
      shape: [8x1024, 8x2048, 8x4096, 8x8192]
      seed: [143360, 71680, 35840, 17920]
    fill: exhaustive
    variant: all
  # The same from 0.125, where the default epsilon outweighs the variance.
  - name: flat ramps
    suite: smoke
    op: mean_stddev_norm
    zip:
      shape: [2x64, 2x1024, 2x4096]
      seed: [8126464, 507904, 126976]
    fill: exhaustive
  # From 2^-10, at the other widths of models.
  - name: flatter ramps
    op: mean_stddev_norm
    zip:
      shape: [2x128, 2x256, 2x512, 2x768, 2x2048, 2x8192]
      seed: [3833856, 1916928, 958464, 638976, 239616, 59904]
    fill: exhaustive
  # Only epsilon keeps a row of one value from 0 / 0. Beside a spread of 1e-4, the default counts.
  - name: flat rows, and rows that are no numbers
    suite: smoke
    op: mean_stddev_norm
    dtype: $floats
    shape: 5x4
    x.values: "0,0,0,0,3,3,3,3,1e-4,-1e-4,2e-4,0,1,nan,2,3,1,2,inf,3"

  # Odd, tiny and round sizes for the operators whose own datasets have few plain cases.
  - name: plain sizes of rows
    op: [dynamic_quantize_linear, log_softmax, rms_normalization, lp_normalization, not, transpose, concat,
         trilu]
    shape: [1x3, 3x67, 5x129, 2x64, 3x192, 2x4096]
    seed: 1..2
  - {name: plain sizes of tests, op: [is_nan, is_inf], shape: [3x67, 5x129, 2x64, 3x192], fill: edges,
     seed: 1..2}
  - {name: plain sizes of parts, op: split, shape: [3x1, 3x67, 2x64]}
  - {name: plain sizes of tiles, op: tile, repeats: "2,3", shape: [1x3, 3x67, 2x64]}
  - {name: plain sizes of pads, op: pad, pads: "1,2,0,3", shape: [1x3, 3x67, 2x64]}
  - name: plain sizes of broadcasts
    op: expand
    zip: {shape: [1x3, 1x67, 1x64], y.shape: [2x3, 3x67, 5x64]}
  - name: plain sizes of deep blocks
    op: depth_to_space
    zip: {blocksize: [1, 3, 2], shape: [1x1x1x3, 1x9x3x7, 1x4x2x64]}
  - name: plain sizes of flat blocks
    op: space_to_depth
    zip: {blocksize: [1, 3, 2], shape: [1x1x1x3, 1x3x3x21, 1x2x2x64]}
  - name: plain sizes of channels
    op: [instance_normalization, group_normalization]
    shape: [1x1x3, 3x3x67, 2x4x64, 1x2x5x129]
  - {name: a condition of bytes, op: where, condition.dtype: u8, shape: [3, 3x67, 2x64]}
  - {name: no bias, op: layer_normalization, bias: none, shape: [1x3, 3x67, 2x64]}

  # Each pair of types is a build in each variant, so the cases above have only the device's own.
  - name: plain quantization in every variant
    suite: nightly
    op: quantize
    dtype: $floats
    y.dtype: $quantized
    zip: {y.scale: [1, 0.25, 0.1, 0.5, 0.125], y.zero: [0, 0, 0, 101, 0]}
    shape: [$round, 2x1024, $long, $ragged]
    fill: edges
    variant: all
  - name: plain dequantization in every variant
    suite: nightly
    op: dequantize
    dtype: $quantized
    y.dtype: $floats
    zip: {x.scale: [1, 0.3, 0.3], x.zero: [0, 0, 101]}
    shape: [$round, 2x1024, $long, $ragged]
    variant: all
  - {name: the same per axis, suite: nightly, op: dequantize, dtype: [qu8, qs8], x.scale: $scales_3,
     zip: {shape: [3x64, 2x3x128], x.axis: [0, 1]}, variant: all}
