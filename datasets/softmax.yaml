# Each type and variant is a build, so `precommit` takes a few, and `nightly` the rest. The expected
# values are from ONNX's reference evaluator, in double.
format: 1
op: [softmax, log_softmax]
include: sets.yaml
sets:
  # Long enough for `portable`, `gpu` and `cpu` to split it.
  split: [2x2100, 2x33000, 140001]
sweeps:
  - name: defining values of softmax
    suite: smoke
    op: softmax
    zip:
      shape: [2x3, 2x3, 2x3, 2x3]
      axis: [-1, 0, -1, -1]
      x.values: ["1,2,4,-1,0.5,8", "1,2,4,-1,0.5,8", "10000,10001,10002,-10002,-10001,-10000",
                 "10000,-10000,0,-inf,3,3"]
      y.expect: ["0.042010065,0.1141952,0.84379476,0.00012332638,0.00055271044,0.99932396",
                 "0.8807971,0.8175745,0.01798621,0.11920292,0.18242553,0.98201376",
                 "0.09003057,0.24472848,0.66524094,0.09003057,0.24472848,0.66524094",
                 "1,0,0,0,0.5,0.5"]
  - name: defining values of log_softmax
    suite: smoke
    op: log_softmax
    zip:
      shape: [2x3, 2x3, 2x3, 2x3]
      axis: [-1, 0, -1, -1]
      x.values: ["1,2,4,-1,0.5,8", "1,2,4,-1,0.5,8", "10000,10001,10002,-10002,-10001,-10000",
                 "10000,-10000,0,-inf,3,3"]
      y.expect: ["-3.169846,-2.169846,-0.16984601,-9.000676,-7.500676,-0.00067626545",
                 "-0.12692802,-0.20141327,-4.01815,-2.126928,-1.7014133,-0.018149927",
                 "-2.407606,-1.407606,-0.40760598,-2.407606,-1.407606,-0.40760598",
                 "0,-20000,-10000,-inf,-0.6931472,-0.6931472"]
  - name: rows with no answer
    suite: smoke
    shape: 3x3
    x.values: "-inf,-inf,-inf,1,nan,2,1,inf,2"
    y.expect: "nan,nan,nan,nan,nan,nan,nan,nan,nan"
  - name: rows that are masked by large numbers
    suite: smoke
    op: softmax
    shape: 3x4
    x.values: "-1e9,-1e9,-1e9,-1e9,-3e38,3e38,-3e38,3e38,-3e38,-3e38,-3e38,-3e38"
    y.expect: "0.25,0.25,0.25,0.25,0,0.5,0,0.5,0.25,0.25,0.25,0.25"
  - name: first look
    suite: smoke
    shape: [5x3, 5x67, 8x64, 3x300, 0x4, 4x0]
    fill: [uniform, offset, sparse]
    inplace: [~, x]
  - {name: a first look at f16, suite: smoke, op: softmax, dtype: f16, shape: [8x64, 5x67],
     fill: [uniform, offset, sparse]}
  - name: quantized values
    suite: smoke
    op: softmax
    dtype: qu8
    x.scale: 0.1
    x.zero: 7
    y.dtype: qu8
    y.scale: 0.00390625
    x.values: "0,10,20,40"
    y.expect: "4,11,29,213"

  - name: the widths of models
    op: softmax
    dtype: $floats
    shape: [4x128, 4x256, 4x512, 4x768, 4x1000, 4x1024, 4x2048, 2x2x4096, 2x8192, 2x32000]
    fill: [uniform, offset, sparse]
  - name: fills
    op: softmax
    zip: &builds
      dtype: [f32, f16, bf16]
      variant: [all, gpu, ~]
    shape: &fill_shapes [8x2, 8x3, 16x61, 6x256, 4x4099]
    fill: &fills [uniform, wide, edges, offset, constant, exact, sparse, step]
  - name: fills of log_softmax
    op: log_softmax
    dtype: [f32, f16]
    shape: *fill_shapes
    fill: *fills
  - name: results that are subnormal, or nearly
    op: softmax
    x.values: "0,-80,-87,-88,-90,-95,-100,-103,-104,-110,-131.8,-132.3,-133,-200"
    variant: all
  # A row that starts masked takes an online softmax through -inf - -inf.
  - name: masks
    op: softmax
    shape: 3x8
    x.values: "-inf,-inf,-inf,-inf,-inf,1,2,3,1,2,3,-inf,-inf,-inf,-inf,-inf,\
      -inf,-inf,-inf,-inf,-inf,-inf,-inf,-10000"
    zip: *builds
  - {name: every width, op: softmax, shape: 2x1..70, layout: padded, variant: all}
  - name: tails
    op: softmax
    shape: [$rows, $heights]
    zip:
      - {dtype: [f32, f16], variant: [all, gpu]}
      - {layout: [dense, offset], fill: [uniform, sparse]}
  - name: axes
    op: softmax
    shape: [3x5x7, 2x1x3x2x5x3, 1x1x1, 3x0x4, 2x37x40]
    axis: [0, 1, -1, -2]
    layout: $layouts
    variant: all
  - {name: axes of log_softmax, op: log_softmax, dtype: [f32, f16], shape: 3x37x20, axis: [0, 1, 2],
     layout: [dense, channels_last]}
  - {name: many rows side by side, op: softmax, shape: 2x7x9001, axis: 1, variant: all}
  - name: rows that are split among groups
    op: softmax
    shape: $split
    zip: {layout: [dense, offset, strided], fill: [uniform, sparse, sparse], inplace: [x, ~, x]}
    variant: all
  - {name: split columns, op: softmax, shape: 140001x2, axis: 0, fill: sparse, variant: all}
  - {name: long rows of log_softmax, op: log_softmax, dtype: [f32, f16], shape: $split,
     fill: [uniform, sparse]}
  - {name: windows, op: softmax, shape: 3x5x70, axis: [1, 2], window: $windows, variant: all}
  - {name: windows in place, op: softmax, shape: 3x5x70, axis: 1, window: "1:3,0:5,3:68",
     inplace: x, variant: all}
  - {name: all of the output is valid, shape: 5x20, x.valid: "1:4,2:19"}
  - {name: whole vectors, op: softmax, shape: [5x64, 3x8192], tails: "off", variant: [cpu, gpu]}
  - name: quantized
    op: softmax
    zip:
      - {dtype: [qu8, qs8], y.dtype: [qu8, qs8], y.zero: [0, -128], variant: [~, gpu]}
      - &steps {x.scale: [0.02, 0.3, 3e38], needs: [~, ~, strict]}
    y.scale: 0.00390625
    x.zero: 5
    shape: [8x3, 5x67, 2x5000]
    fill: [uniform, edges, sparse]
  - name: quantized log_softmax
    op: log_softmax
    dtype: qu16
    x.scale: [1e-4, 3e-4]
    x.zero: 30001
    y.dtype: qu16
    y.scale: 0.000244140625
    y.zero: 65535
    shape: [8x3, 5x67]
    variant: portable
  # -2 steps is below the least f32, so it saturates.
  - {name: a quantized logarithm that overflows, op: log_softmax, needs: strict, dtype: qu16,
     x.scale: 3e38, x.zero: 9, x.values: "9,8,7", y.expect: "9,8,0", variant: portable}
  - {name: the quantization of x serves y, op: softmax, dtype: qu8, x.scale: 0.01, x.zero: 9,
     shape: 8x3}

  - name: refusals
    suite: smoke
    refuse: invalid
    zip:
      dtype: [s32, f32, f32, f32, f32, f32, f32]
      shape: [2x3, scalar, 2x3, 2x3, 2x3, 2x3, 2x3]
      axis: [~, ~, 2, -3, ~, ~, 0]
      y.dtype: [~, ~, ~, ~, f16, ~, ~]
      y.shape: [~, ~, ~, ~, ~, 3x2, ~]
      window: [~, ~, ~, ~, ~, ~, "0:1,0:3"]
      inplace: [~, ~, ~, ~, ~, ~, x]
  - {name: scales per axis, refuse: invalid, dtype: qu8, shape: 2x3, x.axis: 1, x.scale: $scales_3}
  - {name: scales per axis of y, refuse: invalid, dtype: qu8, shape: 2x3, y.dtype: qu8, y.axis: 1,
     y.scale: $scales_3}

  - name: every type, layout and fill
    suite: nightly
    dtype: $floats
    shape: [8x3, 16x61, 6x256, 3x1025, 2x4096, 2x3x4099]
    zip: {layout: [dense, padded, transposed], axis: [-1, -1, 1]}
    fill: *fills
    variant: all
  - {name: quantized in 16 bits, suite: nightly, op: softmax, dtype: qs16, y.dtype: qs16,
     y.scale: 3e-5, zip: *steps, x.zero: 5, shape: [8x3, 5x67, 2x5000],
     fill: [uniform, edges, sparse], variant: portable}
  - name: every quantized type
    suite: nightly
    zip:
      dtype: $quantized
      x.scale: [0.05, 0.05, 2e-4, 2e-4]
      y.dtype: $quantized
      y.scale: [0.02, 0.01, 3e-4, 1e-4]
      y.zero: [200, 60, 40000, 20000]
    shape: [8x3, 5x67, 4x256, 2x5000]
    layout: [dense, offset]
    fill: [uniform, sparse]
    variant: all
  - name: one long row, and many short ones
    suite: nightly
    op: softmax
    zip:
      dtype: [f32, f32, bf16, f32, f16, f32]
      shape: [16777216, 16777259, 16777216, 1000003x3, 1000003x3, 3x1000003]
      axis: [-1, -1, -1, -1, -1, 0]
      fill: [uniform, sparse, offset, uniform, uniform, uniform]
      variant: [~, all, ~, all, all, all]
  - {name: axes of log_softmax on a GPU, suite: nightly, op: log_softmax, dtype: f16, shape: 3x37x20,
     axis: [0, 1, 2], layout: [dense, channels_last], variant: gpu}
  - {name: long rows and short ones of log_softmax, suite: nightly, op: log_softmax,
     shape: [16777216, 1000003x3]}
