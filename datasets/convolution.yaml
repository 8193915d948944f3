# The convolutions, which share their builds with the matrix products. The expected values are from ONNX's
# reference evaluator.
format: 1
include: sets.yaml
sweeps:
  - name: defining values of conv
    suite: smoke
    op: conv
    x.shape: 1x1x3x3
    x.values: "1,2,3,4,5,6,7,8,9"
    w.shape: 1x1x2x2
    w.values: "1,10,100,1000"
    bias.values: 0.5
    zip:
      pads: [~, "1,0,0,1", ~, ~, ~]
      strides: [~, "2,2", ~, "2,2", "2,2"]
      dilations: [~, ~, "2,2", ~, ~]
      auto_pad: [~, ~, ~, same_upper, same_lower]
      y.expect: ["5421.5,6532.5,8754.5,9865.5", "2100.5,300.5,8754.5,906.5", "9731.5",
                 "5421.5,603.5,87.5,9.5", "1000.5,3200.5,7040.5,9865.5"]
  - name: defining values of conv_transpose
    suite: smoke
    op: conv_transpose
    x.shape: 1x1x3
    x.values: "1,2,3"
    w.shape: 1x1x3
    w.values: "1,10,100"
    bias: none
    strides: 2
    zip:
      pads: [~, "1,2", ~, ~, ~, ~]
      dilations: [~, ~, 2, ~, ~, ~]
      output_padding: [~, 1, ~, ~, ~, ~]
      auto_pad: [~, ~, ~, same_upper, same_lower, ~]
      output_shape: [~, ~, ~, ~, ~, 8]
      y.expect: ["1,10,102,20,203,30,300", "10,102,20,203,30", "1,0,12,0,123,0,230,0,300",
                 "1,10,102,20,203,30", "10,102,20,203,30,300", "1,10,102,20,203,30,300,0"]
  - name: defining values of groups
    suite: smoke
    group: 2
    x.shape: 1x4x1
    x.values: "1,2,3,4"
    w.shape: 4x2x1
    w.values: "1,10,2,20,3,30,4,40"
    bias: none
    op: conv
    y.expect: "21,42,129,172"
  - {name: defining values of transposed groups, suite: smoke, op: conv_transpose, group: 2, x.shape: 1x4x1,
     x.values: "1,2,3,4", w.shape: 4x2x1, w.values: "1,10,2,20,3,30,4,40", bias: none, y.expect: "5,50,25,250"}
  - name: defining values of conv_integer
    op: conv_integer
    x.dtype: qu8
    x.zero: 100
    x.shape: 1x1x3
    x.values: "101,0,255"
    w.dtype: qs8
    w.axis: 0
    w.scale: "1,1"
    w.zero: "0,-1"
    w.shape: 2x1x2
    w.values: "1,2,127,-128"
    pads: "1,0"
    y.expect: "2,-199,210,-127,12828,-32485"
  - name: defining values of q_linear_conv
    op: q_linear_conv
    x.dtype: qu8
    x.scale: 0.5
    x.zero: 100
    x.shape: 1x1x3
    x.values: "101,0,255"
    w.dtype: qs8
    w.axis: 0
    w.scale: "1,0.0078125"
    w.zero: "0,-1"
    w.shape: 2x1x2
    w.values: "1,2,127,-128"
    bias.values: "3,1000"
    pads: "1,0"
    y.dtype: qu8
    y.scale: 1
    y.zero: 120
    y.expect: "122,22,226,123,174,0"
  - name: first look
    suite: smoke
    op: &floating [conv, conv_transpose]
    zip:
      x.shape: [2x4x9x11, 1x5x67, 1x4x3x64, 1x1x2, 0x4x5x5, 2x0x5]
      w.shape: [4x4x3x3, 5x5x2, 4x4x1x1, 1x1x1, 4x4x3x3, 0x0x2]
    fill: [exact, uniform]

  # w has as many filters as x has channels, so that both operators take the same shapes.
  - name: one axis
    op: *floating
    zip: &lines
      x.shape: [2x5x70, 2x3x70, 1x5x9]
      w.shape: [5x5x4, 3x3x3, 5x5x1]
    strides: [[1], [2], [3], [6]]
    dilations: [[1], [2], [4]]
    pads: ["0,0", "1,0", "2,5"]
    fill: exact
    variant: all
  - name: two axes
    op: *floating
    zip:
      - &planes
        x.shape: [2x5x9x20, 1x9x7x7, 2x2x12x35, 1x70x6x9, 1x4x8x64]
        w.shape: [5x5x3x3, 9x9x2x3, 2x2x3x2, 70x70x1x2, 4x4x1x1]
      - &plane_windows
        strides: [~, ~, "2,2", "1,3", "3,2", "2,1", "2,3", ~]
        dilations: [~, ~, ~, "2,1", "1,2", "3,3", ~, ~]
        pads: [~, "1,1,1,1", "1,0,0,2", "0,2,1,0", ~, ~, ~, ~]
        auto_pad: [~, ~, ~, ~, same_upper, same_lower, same_lower, valid]
    layout: [dense, channels_last]
    fill: exact
    variant: all
  - name: three axes
    op: *floating
    zip:
      - &volumes {x.shape: [2x4x5x6x7, 1x2x4x5x19], w.shape: [4x4x2x3x2, 2x2x3x1x3]}
      - &volume_windows
        strides: [~, "2,1,3", "1,2,2", "3,3,1"]
        dilations: [~, "1,2,1", ~, "1,1,2"]
        pads: [~, "1,0,2,0,1,1", "0,1,0,2,0,1", ~]
        auto_pad: [~, ~, ~, same_upper]
    layout: [dense, channels_last]
    fill: exact
    variant: all
  - {name: inexact sums, op: *floating, dtype: [f32, f16], zip: [*planes, *plane_windows], fill: [uniform, sparse],
     bias: [~, none]}
  - {name: every remainder of the channels, op: conv, dtype: [f32, f16], fill: exact,
     zip: &channels {x.shape: 1x1..34x4x5, w.shape: 5x1..34x3x3}}
  - {name: of the filters, op: conv, dtype: [f32, f16], fill: exact, x.shape: 1x3x4x5, w.shape: 1..34x3x3x3}
  - {name: of transposed channels, op: conv_transpose, fill: exact,
     zip: {x.shape: 1x1..34x4x5, w.shape: 1..34x5x3x3}}
  - {name: of transposed filters, op: conv_transpose, fill: exact, x.shape: 1x3x4x5, w.shape: 3x1..34x3x3}
  - {name: of the height and the width, op: *floating, fill: exact, x.shape: [2x4x1..9x5, 2x4x3x1..35],
     w.shape: 4x4x3x3, pads: "1,1,1,1", strides: ["1,1", "2,2"]}
  - {name: the usual kernels, op: *floating, fill: exact, x.shape: 2x8x16x16, strides: ["1,1", "2,2"],
     zip: {w.shape: [8x8x1x1, 8x8x5x5, 8x8x7x7, 8x8x1x7, 8x8x7x1], pads: [~, "2,2,2,2", "3,3,3,3", "0,3,0,3", "3,0,3,0"]}}
  - name: groups
    op: conv
    zip:
      - &groups
        group: [6, 6, 2, 3, 1, 1, 1]
        x.shape: [2x6x9x40, 2x6x9x9, 2x6x9x9, 1x120x4x5, 1x3x20x20, 2x40x3x3, 1x40x3x3]
        w.shape: [6x1x3x3, 12x1x3x2, 10x3x3x3, 6x40x2x2, 140x3x3x3, 2x40x1x1, 7x40x3x3]
      - &steps {strides: [~, ~, "2,2", "1,2"], pads: [~, "1,1,1,1", "0,1,1,0", "2,1,2,1"], dilations: [~, ~, ~, "3,2"]}
    layout: [dense, channels_last]
    fill: exact
    variant: all
  - name: transposed groups
    op: conv_transpose
    zip:
      - &transposed_groups
        group: [6, 6, 2, 3, 1]
        x.shape: [2x6x9x40, 2x6x9x9, 2x6x9x9, 1x120x4x5, 1x3x10x20]
        w.shape: [6x1x3x3, 6x2x3x2, 6x5x3x3, 120x2x2x2, 3x140x4x4]
      - *steps
    layout: [dense, channels_last]
    fill: exact
    variant: all
  - name: the length of a transposed output
    op: conv_transpose
    x.shape: 2x3x5x9
    w.shape: [3x5x3x2, 3x2x3x2]
    strides: "3,2"
    zip:
      output_padding: ["2,1", "1,0", ~, ~, ~, ~, "1,1"]
      output_shape: [~, ~, "12,15", "12,15", "17,21", "1,1", "13,18"]
      auto_pad: [~, same_upper, ~, same_upper, ~, ~, same_lower]
    fill: exact
    variant: all
  - {name: layouts, op: *floating, zip: [*planes, *plane_windows], x.layout: $layouts, w.layout: $layouts,
     y.layout: $layouts, bias.layout: [dense, strided], fill: exact, variant: all, sample: 150}
  - {name: each layout, op: *floating, dtype: [f32, f16], zip: *planes, pads: "1,0,1,2", layout: $layouts, fill: exact}
  - name: windows
    op: *floating
    zip: {x.shape: [3x6x9x40, 3x3x9x40], w.shape: [6x6x3x3, 3x3x3x3]}
    strides: ["1,1", "2,2"]
    pads: "1,1,1,1"
    window: ["1:3,1:3,1:4,3:20", "2:3,0:3,4:5,19:20", "0:3,2:2,0:5,0:20"]
    fill: exact
    variant: all
  - {name: windows of groups, op: *floating, group: 2, x.shape: 3x8x9x9, w.shape: 8x4x3x3,
     window: "1:3,0:8,1:4,3:7", fill: exact, variant: all}
  - {name: windows that meet only padding, op: conv, x.shape: 1x2x2x3, w.shape: [5x2x2x2, 2x2x2x2],
     pads: "4,20,3,21", fill: exact, variant: all}
  - {name: a tall image of single pixels, op: conv, x.shape: [3x40x1, 3x40x9x1], w.shape: [2x40x1, 5x40x1, 5x40x1x1],
     where: "x.rank == w.rank", fill: exact, variant: all}
  - {name: no channels, op: conv, x.shape: 2x0x5, w.shape: [5x0x2, 2x0x2], variant: all}
  - {name: padding is exactly 0, op: conv, dtype: f16, x.shape: 1x1x2, x.values: "0,0", w.shape: 1x1x3,
     w.values: "65504,65504,65504", bias: none, pads: "1,1", y.expect: "0,0", variant: [cpu, gpu]}
  - {name: hard values, op: *floating, x.shape: 2x1x9x20, w.shape: 1x1x1x2, pads: "0,1,0,0",
     x.fill: [wide, edges], variant: all}
  - {name: a depth of 16384, op: conv, dtype: [f32, f16], x.shape: 1x1024x5x6, w.shape: 5x1024x4x4,
     fill: [exact, sparse]}

  - name: whole numbers
    op: conv_integer
    zip:
      - *groups
      - *steps
      - &kinds {x.dtype: [qu8, qs8, qu8, qs8], w.dtype: [qs8, qu8, qu8, qs8], x.zero: [101, -128, 255, 0],
                w.zero: [-3, 255, 0, 127]}
  - name: quantized
    op: q_linear_conv
    zip:
      - *groups
      - *steps
      - &scaled
        x.dtype: [qu8, qs8, qu8]
        w.dtype: [qs8, qs8, qu8]
        y.dtype: [qu8, qs8, qs8]
        x.zero: [101, -9, 140]
        w.zero: [-3, 0, 120]
        y.zero: [128, 5, -20]
        x.scale: [0.02, 0.5, 3]
        w.scale: [0.3, 0.125, 0.01]
        y.scale: [5, 64, 25]
    bias: [~, none]
  - {name: every remainder of whole channels, op: conv_integer, zip: [*channels, *kinds]}
  - {name: of quantized channels, op: q_linear_conv, zip: [*channels, *scaled]}
  - {name: whole numbers in each window, op: conv_integer, zip: [*planes, *plane_windows, *kinds]}
  - {name: quantized in each window, op: q_linear_conv, zip: [*planes, *plane_windows, *scaled]}
  - name: a scale for each filter
    op: q_linear_conv
    zip: &filters
      group: [1, 37, 1, 1, 2, 2]
      x.shape: [2x5x6x20, 1x37x6x20, 2x5x6x20, 2x5x6x20, 2x6x6x20, 2x6x6x20]
      w.shape: [37x5x3x3, 37x1x3x3, 3x5x3x3, 37x5x3x3, 4x3x3x3, 8x3x3x3]
      w.scale: [$scales_37, $scales_37, $scales_3, $scales_37, "1,3,0.4,7", "1,3,0.4,7,2,0.1,9,5"]
      w.zero: [$zeros_37, $zeros_37, $zeros_3, $zeros_37, "0,90,7,40", "0,90,7,40,3,127,60,20"]
      window: [~, ~, ~, "0:2,5:30,1:3,2:19", ~, ~]
    x.dtype: qu8
    x.zero: 101
    w.dtype: qs8
    w.axis: 0
    y.dtype: qs8
    y.scale: 2000
    pads: "1,1,1,1"
    layout: [dense, channels_last]
  - {name: a zero point for each filter, op: conv_integer, x.dtype: qu8, x.zero: 101, w.dtype: [qu8, qs8], w.axis: 0,
     zip: {group: [1, 37, 2], x.shape: [2x5x6x20, 1x37x6x20, 2x6x6x20], w.shape: [37x5x3x3, 37x1x3x3, 4x3x3x3],
           w.zero: [$zeros_37, $zeros_37, "0,90,7,40"]}, pads: "1,1,1,1"}
  - {name: whole numbers in each layout, op: conv_integer, zip: [*planes, *kinds], pads: "1,0,1,2", layout: $layouts}
  - {name: quantized in each layout, op: q_linear_conv, zip: [*planes, *scaled], pads: "1,0,1,2", layout: $layouts}
  - {name: whole numbers on one and three axes, op: conv_integer, auto_pad: same_lower,
     zip: [&ranks {x.shape: [2x5x70, 2x4x5x6x7], w.shape: [5x5x4, 4x4x2x3x2]}, *kinds]}
  - {name: quantized on one and three axes, op: q_linear_conv, auto_pad: same_upper, zip: [*ranks, *scaled]}
  - {name: sums past 2^24, op: conv_integer, x.shape: 1x512x4x4, w.shape: [2x512x3x3, 5x512x3x3], zip: *kinds}
  - {name: biases of any size, op: q_linear_conv, x.dtype: qu8, w.dtype: qs8, x.shape: 1x2x3x4, w.shape: 60x2x2x2,
     bias.fill: [wide, edges], y.dtype: qs8, y.scale: [3000, 2e7]}

  - name: refused
    suite: smoke
    op: *floating
    refuse: invalid
    zip:
      x.shape: [4x4, 1x4x5x5x5x5, 1x4x5, 1x4x5, 1x4x5, 1x4x5, 1x4x5, 1x4x5, 1x4x5, 1x4x5, 1x4x5, 1x4x5, 1x4x5]
      w.shape: [4x4, 4x4x1x1x1x1, 4x4x3x3, 3x3x3, 4x4x0, 4x4x3, 4x4x3, 4x4x3, 4x4x3, 4x4x3, 4x4x3, 4x4x3, 4x4x3]
      group: [~, ~, ~, ~, ~, 0, 3, ~, ~, ~, ~, ~, ~]
      kernel_shape: [~, ~, ~, ~, ~, ~, ~, 2, ~, ~, ~, ~, ~]
      strides: [~, ~, ~, ~, ~, ~, ~, ~, 0, ~, ~, ~, ~]
      pads: [~, ~, ~, ~, ~, ~, ~, ~, ~, "1", "-1,0", "1,1", ~]
      auto_pad: [~, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~, valid, ~]
      bias.shape: [~, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~, 3]
  - {name: a kernel longer than x, suite: smoke, op: conv, refuse: invalid, x.shape: 1x1x4, w.shape: 1x1x3,
     dilations: 2}
  - {name: refused transposed, suite: smoke, op: conv_transpose, refuse: invalid, w.shape: 1x1x3,
     zip: {x.shape: [1x1x4, 1x1x4, 1x1x0, 1x1x4], output_padding: [1, ~, ~, ~], pads: [~, "3,3", ~, ~],
           output_shape: [~, ~, ~, 0]}}
  - {name: a few whole numbers, op: conv_integer, dtype: qu8, x.shape: 1x1x1x3, w.shape: 1x1x1x2}
  - {name: a few steps, op: q_linear_conv, dtype: qu8, x.shape: 1x1x1x3, w.shape: 1x1x1x2, y.scale: 400}
  - {name: strides longer than y, op: conv_transpose, x.shape: 2x4x3x1, w.shape: 4x4x2x2, strides: "2,5", variant: all}
  - {name: refused quantized, suite: smoke, op: [conv_integer, q_linear_conv], refuse: invalid, shape: 3x3x3,
     dtype: qu8, zip: {x.axis: [1, ~], x.scale: [$scales_3, ~], w.axis: [~, 1], w.scale: [~, $scales_3]}}

  - {name: every type, suite: nightly, op: *floating, dtype: [f16, bf16], zip: [*planes, *plane_windows],
     layout: [dense, channels_last], fill: [exact, uniform], variant: all}
  - {name: every type in three axes, suite: nightly, op: *floating, dtype: $floats,
     zip: [*volumes, *volume_windows], layout: $layouts, fill: [exact, uniform], variant: all}
  - {name: every type in groups, suite: nightly, op: conv, dtype: [f16, bf16], zip: [*groups, *steps],
     layout: [dense, padded, channels_last], fill: exact, variant: all}
  - {name: every type in transposed groups, suite: nightly, op: conv_transpose, dtype: [f16, bf16],
     zip: [*transposed_groups, *steps], fill: exact, variant: all}
  - {name: every short line, suite: nightly, op: *floating, zip: {x.shape: [1x4x23, 1x1x38], w.shape: [4x4x5, 1x1x5]},
     strides: [[1], [2], [3], [4], [5], [6], [7]], dilations: [[1], [2], [3], [4], [5]],
     pads: ["0,0", "3,1", "17,0"], fill: exact, variant: all}
  - {name: whole numbers in every variant, suite: nightly, op: conv_integer, zip: [*groups, *steps, *kinds],
     layout: [dense, channels_last], fill: [uniform, edges], variant: all}
  - {name: quantized in every variant, suite: nightly, op: q_linear_conv, zip: [*groups, *steps, *scaled],
     layout: [dense, channels_last], bias.fill: [uniform, edges], variant: all}
  - name: a scale for each filter in every variant
    suite: nightly
    op: q_linear_conv
    zip: *filters
    x.dtype: qu8
    x.zero: 101
    w.dtype: qs8
    w.axis: 0
    y.dtype: qs8
    y.scale: 2000
    pads: "1,1,1,1"
    variant: all
  - {name: enough large tiles to fill a GPU, suite: nightly, op: conv, dtype: $floats, x.shape: 3x3x61x67,
     w.shape: 131x3x3x3, pads: "1,1,1,1", layout: [dense, channels_last], fill: exact, variant: all}
  - {name: the same transposed, suite: nightly, op: conv_transpose, x.shape: 3x3x31x37, w.shape: 3x131x3x3,
     strides: "2,2", fill: exact, variant: all}
  - name: layers of ResNet
    suite: nightly
    op: conv
    zip:
      x.shape: [1x3x224x224, 1x64x56x56, 1x128x28x28, 8x512x7x7]
      w.shape: [64x3x7x7, 64x64x3x3, 256x128x1x1, 512x512x3x3]
      strides: ["2,2", ~, "2,2", ~]
      pads: ["3,3,3,3", "1,1,1,1", ~, "1,1,1,1"]
    fill: exact
