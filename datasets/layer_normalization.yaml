# Each type and variant is a build, so `precommit` takes a few, and `nightly` the rest. The expected
# values are from NumPy, in double.
format: 1
op: layer_normalization
include: sets.yaml
sets:
  split: [2x2100, 2x33000, 140001]
sweeps:
  - name: defining values
    suite: smoke
    shape: 2x3
    x.values: "1,2,4,-1,0.5,8"
    scale.values: "1,2,-3"
    bias.values: "0.5,0,1"
    y.expect: "-0.56904155,-0.53452075,-3.0089056,-0.3890006,-1.0160007,-3.1910028"
    zip:
      mean.expect: [~, "2.3333333,2.5"]
      inv_std_dev.expect: [~, "0.8017812,0.2540002"]
  - name: defining values over two axes, with a broadcast
    suite: smoke
    axis: 0
    epsilon: 0.5
    shape: 2x3
    x.values: "1,2,4,-1,0.5,8"
    scale.shape: 2x1
    scale.values: "2,3"
    bias.values: "0.5"
    y.expect: "-0.44262785,0.22275652,1.5535252,-2.910095,-1.4129801,6.072594"
    mean.expect: "2.4166667"
    inv_std_dev.expect: "0.33269218"
  - name: first look
    suite: smoke
    shape: [5x3, 5x67, 8x64, 3x300, 0x4, 4x0]
    x.fill: [uniform, offset, sparse]
    inplace: [~, x]
  # Only epsilon keeps a row of one value from 0 / 0. Beside a spread of 0.003, the default counts.
  - name: flat rows, large means, and rows that are no numbers
    suite: smoke
    shape: 6x4
    x.values: "0,0,0,0,3,3,3,3,3e-3,-3e-3,6e-3,0,10000,10001,10002,10003,1,nan,2,3,1,2,inf,3"
    zip: {mean: [none, auto], inv_std_dev: [none, auto]}

  - name: the widths of models
    dtype: $floats
    shape: [5x3, 5x67, 8x64, 4x128, 4x256, 4x512, 4x768, 4x1024, 4x2048, 2x2x4096, 2x8192]
    x.fill: [uniform, offset, sparse]
  - {name: another epsilon, dtype: $floats, shape: [5x67, 8x64, 4x768, 4x1024, 2x4096], epsilon: 0.5}
  - {name: squares that overflow f16, dtype: f16, shape: [8x67, 8x64, 4x768, 4x1024, 2x4096],
     x.fill: wide}
  # As in pitfalls.yaml: consecutive f32 numbers from 8192, which a mean of squares loses, and from
  # 0.125, where epsilon outweighs the variance.
  - name: ramps
    x.fill: exhaustive
    zip:
      shape: [8x1024, 8x2048, 8x4096, 8x8192, 2x64, 2x128, 2x256, 2x512, 2x1024, 2x2048, 2x4096]
      seed: [143360, 71680, 35840, 17920, 8126464, 4063232, 2031616, 1015808, 507904, 253952, 126976]
  - name: with the statistics
    shape: [5x3, 5x67, 8x64, 4x768, 2x4096, 2x4099]
    zip:
      - {x.fill: [uniform, offset, exact, sparse], needs: [~, strict, ~, ~]}
      - {mean: [auto, auto, none], inv_std_dev: [auto, none, auto], epsilon: [1e-5, 1e-12, 0.5]}
    variant: all
  - name: constant, huge and tiny rows
    needs: strict
    shape: [16x1, 16x3, 16x61, 4x5001]
    zip:
      - {x.fill: [constant, wide, edges, uniform], fill: [uniform, uniform, uniform, edges]}
      - {epsilon: [1e-5, 1e-45, 1e4], seed: 1..3}
    mean: auto
    inv_std_dev: auto
    variant: all
  - {name: a huge constant row, needs: strict, x.values: "3e38,3e38,3e38", epsilon: 1e-12,
     mean.expect: "3e38", inv_std_dev.expect: "1e6", variant: all}
  - name: mixed types, and no bias
    dtype: f16
    scale.dtype: f32
    bias: none
    stash_type: 16
    mean: auto
    inv_std_dev: auto
    shape: [5x3, 5x67, 3x1024]
    variant: portable
  - {name: no bias, bias: none, shape: [5x3, 5x67, 3x1024], x.fill: [uniform, offset, sparse, exact], epsilon: [~, 0.5]}
  - name: a GPU's lanes hold more of a 16-bit row
    dtype: f16
    shape: [70x3, 5x67, 5x1024, 3x2056, 3x4095, 3x4096, 2x4104, 33000]
    zip: {layout: [dense, padded, offset], x.fill: [uniform, sparse, uniform]}
    variant: gpu
  - name: tails
    shape: [$rows, $heights]
    zip: {layout: [dense, padded], x.fill: [uniform, sparse], inplace: [~, x], mean: [none, auto]}
    variant: all
  - name: one tensor at a time out of line
    shape: [3x72, 2x4104]
    zip:
      x.layout: [offset, ~, ~, ~, strided, ~, ~, ~]
      y.layout: [~, offset, ~, ~, ~, strided, ~, ~]
      scale.layout: [~, ~, offset, ~, ~, ~, strided, ~]
      bias.layout: [~, ~, ~, offset, ~, ~, ~, strided]
    variant: all
  - name: axes
    shape: [3x5x7, 2x1x3x2x5x3, 1x1x1, 2x3x70]
    axis: [0, 1, -1, -2]
    layout: $layouts
    mean: auto
    inv_std_dev: auto
    variant: all
  - name: broadcasts
    shape: 3x5x72
    axis: [1, 2]
    zip:
      scale.shape: [72, 5x1, scalar, 3x5x72, 3x1x72, 1]
      bias.shape: [scalar, 3x1x1, 72, 3x5x72, 5x72, 1]
    variant: all
  - name: rows that are split among groups
    shape: $split
    zip: {layout: [dense, offset], x.fill: [uniform, sparse], inplace: [x, ~], needs: [strict, ~]}
    mean: auto
    inv_std_dev: auto
    variant: all
  - {name: parts that begin inside a run, shape: 2x37x3803, axis: 1, layout: padded,
     inplace: [~, x], variant: all}
  - {name: windows, shape: 3x5x70, window: $windows, variant: all}
  # The odd width starts the rows of x at every alignment. Seed 10 starts both parameters one
  # element past a GPU's vector, so that they are out of line where x is not.
  - {name: windows that are aligned in only some of the tensors, shape: [4x72, 4x73],
     window: "0:4,1:70", scale.layout: offset, bias.layout: offset, seed: [1..4, 10], variant: all}
  - {name: windows of rows of two axes, shape: 3x5x70, axis: 1, window: "1:3,0:5,0:70",
     inplace: [~, x], variant: all}
  - {name: windows of the statistics, shape: 3x5x70, window: $row_windows, mean: auto,
     inv_std_dev: auto, variant: all}
  - {name: whole vectors, shape: [5x64, 3x8192], tails: "off", variant: [cpu, gpu]}

  - name: refused attributes
    op: [layer_normalization, rms_normalization]
    suite: smoke
    refuse: invalid
    shape: 2x3
    zip:
      axis: [2, -3, ~, ~, ~]
      epsilon: [~, ~, 0, nan, ~]
      stash_type: [~, ~, ~, ~, 11]
  - name: refused tensors
    op: [layer_normalization, rms_normalization]
    refuse: invalid
    zip:
      dtype: [qu8, f32, f32, f32, f32, f32]
      shape: [2x3, scalar, 2x3, 2x3, 2x3, 2x3]
      scale.shape: [~, ~, 2, 1x2x3, ~, ~]
      scale.dtype: [~, ~, ~, ~, s32, ~]
      axis: [~, ~, ~, ~, ~, 0]
      window: [~, ~, ~, ~, ~, "0:2,0:2"]
  - name: refused statistics
    refuse: invalid
    mean: auto
    zip:
      shape: [2x0, 2x3, 2x3, 2x3, 2x3]
      mean.shape: [~, 2, ~, ~, ~]
      mean.dtype: [~, ~, f16, ~, ~]
      window: [~, ~, ~, "0:2,0:2", ~]
      bias.shape: [~, ~, ~, ~, 4]

  - name: every type, layout and fill
    suite: nightly
    needs: strict
    dtype: $floats
    shape: [8x3, 16x61, 6x256, 3x1025, 2x4096, 2x3x4099]
    zip: {layout: [dense, padded, transposed], axis: [-1, -2, -1]}
    x.fill: [uniform, wide, edges, offset, constant, sparse]
    mean: auto
    inv_std_dev: auto
    variant: all
  - name: parameters in f32
    suite: nightly
    dtype: [f16, bf16]
    scale.dtype: f32
    zip: {bias: [auto, none], bias.dtype: [f32, ~]}
    shape: [5x67, 4x768, 2x4104]
    variant: all
  - name: one long row, and many short ones
    suite: nightly
    needs: strict
    zip:
      dtype: [f32, f32, f16]
      shape: [16777216, 1000003x3, 1024x4096]
      x.fill: [offset, uniform, uniform]
      variant: [~, all, ~]
    mean: auto
