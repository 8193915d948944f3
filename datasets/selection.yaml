# The reductions that choose among elements. Types of one size share a program; see reduction.yaml.
format: 1
include: [sets.yaml, reduction_values.yaml]
sets:
  extremes: [reduce_min, reduce_max]
  words: [f32, s32, u32]
  halves: [f16, bf16, s16, u16]
sweeps:
  - name: orders
    op: $extremes
    zip:
      dtype: [$words, $halves, bool, s8, u8, s64]
      variant: [~, ~, ~, gpu, gpu, gpu, gpu, portable, portable, portable, portable]
    shape: [40x2, 20x70, 3x0]
    axes: ["0", "1"]
    fill: [uniform, wide, edges, offset]
  - {name: lines of several parts, op: $extremes, shape: [3x40000, 300x37], axes: ["0", "1"]}
  - name: quantized
    op: $extremes
    zip:
      - {dtype: [qu8, qs8], x.zero: [120, -3]}
      - {y.scale: [~, 0.3], y.zero: [~, 7]}
    x.scale: 0.1
    shape: [40x3, 3x0]
    axes: ["0", "1"]
    variant: portable
  - {name: scales decide the order, op: $extremes, dtype: qu8, shape: 37x3, x.axis: 1, x.scale: $scales_3,
     x.zero: $zeros_3, axes: ["0", "1"], variant: portable}

  - {name: first look, suite: smoke, op: $args, shape: 5x37, axis: [0, 1], layout: [dense, padded]}
  - {name: one row, op: $args, shape: [1..3, 67, 128, 1021], fill: [uniform, edges]}
  - name: ties and NaN
    op: $args
    zip:
      dtype: [$words, $words, s64]
      variant: [~, ~, ~, gpu, gpu, gpu, portable]
    shape: [40x1..3, 20x70, 4x1030]
    axis: [0, -1]
    select_last_index: [0, 1]
    fill: [edges, constant, sparse]
  - name: tails
    op: arg_max
    shape: $rows
    axis: 1
    layout: [dense, offset, transposed]
    variant: [~, gpu]
  - name: ties in lines of several parts
    op: $args
    shape: [3x70001, 37x1030]
    axis: 1
    layout: [dense, transposed]
    select_last_index: [0, 1]
    fill: [uniform, step]
    variant: [~, gpu]
  - {name: every axis, op: $args, shape: 3x4x5x36, axis: -4..3, keepdims: [0, 1], layout: $layouts}
  - {name: no lines, op: $args, shape: 3x0x4, axis: [0, 2]}
  - {name: windows, op: arg_max, zip: {shape: [3x5x70x40, 40x3x5x70], axis: [3, 0]}, keepdims: 0,
     window: $windows}
  - {name: scales decide the order, op: $args, dtype: [qu8, qs8], shape: 37x3, x.axis: 1,
     x.scale: $scales_3, x.zero: $zeros_3, axis: [0, 1], variant: portable}

  - {name: first look, suite: smoke, op: top_k, shape: 5x37, k: [1, 5, 37], layout: [dense, padded]}
  - {name: one row, op: top_k, shape: [1..3, 67, 128, 3x64, 1021], fill: [uniform, edges]}
  - name: ties and NaN
    op: top_k
    zip:
      dtype: [$words, f32, $halves, s64]
      variant: [~, ~, ~, gpu, portable, portable, portable, portable, gpu]
    shape: 6x70
    k: [1, 7, 70]
    largest: [0, 1]
    fill: [uniform, edges, constant, sparse]
  - name: lists of every length, in odd and even numbers
    op: top_k
    shape: [3x15..17, 3x31..33, 3x48..49, 3x65, 3x129, 2x1025, 2x4096..4097, 2x8193, 2x20001]
    k: [1, 2, 15..17, 31..33, 100, 1025, 4097]
    where: "k <= x.shape[-1]"
    fill: uniform
    variant: [~, gpu]
  - {name: every axis, op: top_k, shape: 3x4x5x36, axis: -4..3, k: [0, 1, 3], layout: $layouts}
  - {name: no lines, op: top_k, zip: {shape: [3x0x4, 3x0], k: [2, 0]}}
  - {name: unsorted is sorted too, op: top_k, shape: 5x37, k: 20, sorted: 0, needs: strict}
  - {name: one output, op: top_k, shape: 5x37, k: 20, zip: {y: [none, ~], indices: [~, none]},
     window: [~, "1:3,0:20"]}
  - {name: only the values, op: top_k, indices: none, shape: [5x37, 3x200], k: [1, 3, 20], largest: [0, 1], fill: [uniform, edges]}
  - {name: windows, op: top_k, shape: 3x5x90, k: 70, window: $row_windows, variant: [~, gpu]}
  - {name: quantized, op: top_k, dtype: [qu16, qs16], shape: 3x70, k: 20, x.axis: 0, x.scale: $scales_3,
     x.zero: $zeros_3, variant: portable}

  - name: every type
    suite: nightly
    op: $extremes
    dtype: $types
    zip: {shape: [40x2, 33x1030, 33x1030, 70x3x2, 3x0], axes: ["1", "1", "0", "0,2", "1"]}
    fill: [uniform, wide, edges]
    variant: all
  - name: every type
    suite: nightly
    op: $args
    dtype: [$floats, $integers, $quantized]
    zip: {shape: [40x2, 33x1030, 330x37, 2x70001], axis: [1, 1, 0, 1]}
    select_last_index: [0, 1]
    fill: [uniform, edges]
    variant: all
  - name: every type
    suite: nightly
    op: top_k
    dtype: [$floats, $integers, $quantized]
    zip: {shape: [40x2, 5x9000, 330x37, 2x3000], axis: [1, 1, 0, 1], k: [2, 10, 50, 3000]}
    largest: [0, 1]
    fill: [uniform, edges]
    variant: all
  - {name: the longest and the most rows, suite: nightly, op: $args, shape: [16777216, 1000000x3],
     axis: -1, variant: all}
  - {name: one row of 16M, suite: nightly, op: $extremes, shape: 16777216, variant: all}
  - name: a long row, a large k, and many rows
    suite: nightly
    op: top_k
    zip: {shape: [16777216, 4x1000003, 500009, 1000000x3], k: [5, 1000, 500009, 2]}
    variant: all
