# max_pool, average_pool and the global ones. Vectors lie along rows for a narrow window that moves by
# 1 or 2, across channels where those are innermost, and else have one element. Each of the three is a
# build for each operator, type and variant, and `gpu` has one more for each small window, which it
# takes in tiles. So `precommit` takes a few, and `nightly` the rest.
# The expected values follow from the definitions.
format: 1
op: [max_pool, average_pool]
include: sets.yaml
sets:
  x: "1,9,2,8,7,3,6,4,5,5,-1,0"
  maps: [2x3x7x11, 1x2x5x64, 2x2x9x37, 1x1x3x3, 1x2x6x112]
  channels: [2x16x5x7, 1x37x6x5, 2x64x4x4, 1x3x5x5]
  scales_8: "1,0.5,0.1,3,7,0.3,2,0.25"
  zeros_8: "0,127,9,-128,50,-3,77,2"
  globals: [global_max_pool, global_average_pool]
  planes: [1x1x3, 1x1x67, 2x3x67, 2x3x7x11, 1x2x8x64, 2x2x3x4x5, 1x2x70x70]
  # Of a y that is 2x37x3x35.
  boxes: ["1:2,3:36,1:3,2:34", "0:2,16:32,0:3,16:32", "0:1,36:37,2:3,34:35", "0:2,5:5,0:3,0:35"]
sweeps:
  - name: defining values of max_pool
    suite: smoke
    op: max_pool
    shape: 1x1x3x4
    x.values: $x
    kernel_shape: "2,2"
    zip:
      strides: [~, "2,2", "2,3", "2,2", ~, "2,2"]
      pads: [~, "1,1,0,0", ~, ~, ~, ~]
      ceil_mode: [0, 0, 1, 0, 0, 0]
      auto_pad: [~, ~, ~, same_upper, ~, same_lower]
      dilations: [~, ~, ~, ~, "2,3", ~]
      storage_order: [0, 0, 0, 1, 0, 0]
      y.expect: ["9,9,8,7,6,6", "1,9,7,6", "9,8,5,0", "9,8,5,0", 8, "9,8,7,6"]
      indices.expect: ["1,1,3,4,6,6", "0,1,4,6", "1,3,8,11", "3,9,2,11", 3, "1,3,4,6"]
  - name: defining values of average_pool
    suite: smoke
    op: average_pool
    shape: 1x1x3x4
    x.values: $x
    kernel_shape: "2,2"
    zip:
      strides: [~, "2,2", "2,2", "2,2", "2,2"]
      pads: [~, "1,1,0,0", "1,1,0,0", ~, "0,1,0,0"]
      ceil_mode: [0, 0, 0, 1, 1]
      count_include_pad: [0, 0, 1, 1, 1]
      y.expect: ["5,5,5,5,3.25,2.25", "1,5.5,6,3.25", "0.25,2.75,3,3.25", "5,5,5,-0.5",
                 "2,5,6,2.5,2,0"]
  - {name: defining values of global_max_pool, suite: smoke, op: global_max_pool, shape: 1x2x2x3,
     x.values: $x, y.expect: "9,6"}
  - {name: defining values of global_average_pool, suite: smoke, op: global_average_pool,
     shape: 1x2x2x3, x.values: $x, y.expect: "5,3.1666667"}
  - name: first look
    suite: smoke
    op: average_pool
    shape: [2x3x7x11, 1x2x8x64, 0x2x3x3, 2x0x3x3]
    kernel_shape: "3,3"
    strides: "2,2"
    pads: "1,1,1,1"

  - name: a window that is longer than x
    shape: 1x1x3
    x.values: "1,2,6"
    kernel_shape: 4
    strides: 2
    ceil_mode: 1
    op: average_pool
    y.expect: 3
  - name: ties, NaN and windows with no element
    op: max_pool
    shape: 1x1x8
    x.values: "2,2,1,nan,nan,5,-inf,-inf"
    kernel_shape: 2
    pads: "2,0"
    y.expect: "-inf,2,2,2,nan,nan,nan,5,-inf"
    indices.expect: "-1,0,0,1,3,3,4,5,6"
  - name: the mean of no element
    op: average_pool
    shape: 1x1x2
    x.values: "3,5"
    kernel_shape: 2
    pads: "0,2"
    zip: {count_include_pad: [0, 1], y.expect: ["4,5,nan", "4,2.5,0"]}
  # Only sums that a NaN or an infinity does not decide may overflow.
  - {name: a mean that is not finite, op: average_pool, shape: 1x1x6, kernel_shape: 3, strides: 3,
     x.values: "3e38,3e38,nan,3e38,3e38,inf", y.expect: "nan,inf"}
  - {name: maxima of nearly all padding, op: max_pool, y.expect: "1,2,3,6",
     zip: &vast {shape: [1x1x2x2], x.values: ["1,2,3,6"], kernel_shape: ["1073741824,1073741824"],
                 pads: ["1073741823,1073741823,0,0"]}}
  - {name: means of nearly all padding, op: average_pool,
     zip: [*vast, {count_include_pad: [0, 1],
                   y.expect: ["1,1.5,2,3", "0x1p-60,0x3p-60,0x4p-60,0xcp-60"]}]}
  - {name: many rows of no element, op: average_pool, shape: 1x1x1073741824x1073741824x0,
     kernel_shape: "1073741824,1073741824,2", pads: "0,0,1,0,0,1", strides: ["1,1,1", "1,1,3"],
     zip: {count_include_pad: [0, 1], y.expect: [[nan], [0]]}}
  - {name: many windows of no batch, shape: 0x1x100000000000, kernel_shape: 2,
     x.valid: "0:0,0:1,5:9"}

  - name: narrow windows on maps
    zip:
      - &narrow
        kernel_shape: ["2,2", "3,3", "3,3", "3,3", "1,1", "2,5", "3,4", "2,2", "1,7", "3,2"]
        strides: ["2,2", "2,2", "2,2", ~, "2,2", "1,2", "3,1", "1,2", ~, "2,2"]
        pads: [~, "1,1,1,1", ~, "1,1,1,1", ~, "0,4,1,3", "2,0,0,3", "3,1,2,5", "0,3,0,3", "0,0,1,1"]
        ceil_mode: [0, 0, 1, 0, 0, 1, 0, 0, 0, 1]
      - &plain_and_hard {layout: [dense, padded], fill: [uniform, edges]}
    shape: $maps
  - {name: odd numbers of elements, shape: [1x1x1x3, 1x3x7x11], kernel_shape: "1,2"}
  - {name: narrow windows in aligned vectors, op: max_pool, variant: gpu, shape: $maps,
     zip: [*narrow, *plain_and_hard]}
  - name: the usual windows in vectors of 8
    op: max_pool
    variant: gpu
    dtype: f16
    shape: [2x3x7x11, 1x2x5x64]
    zip: &usual
      kernel_shape: ["2,2", "3,3", "3,3", "3,3", "2,3", "1,3"]
      strides: ["2,2", "2,2", "2,2", ~, ~, ~]
      pads: [~, "1,1,1,1", ~, "1,1,1,1", "2,2,0,0", "0,0,1,5"]
  - {name: padding that counts, op: average_pool, count_include_pad: 1, zip: *narrow,
     shape: [2x3x7x11, 1x2x5x64]}
  - name: quantized means of narrow windows
    op: average_pool
    variant: gpu
    dtype: qu8
    x.scale: 0.1
    x.zero: 101
    zip:
      - *usual
      - {count_include_pad: [0, 1], y.dtype: [~, qu8], y.scale: [~, 0.07], y.zero: [~, 120]}
    shape: [2x3x7x11, 1x2x5x64]
  - name: tiles of every height
    variant: gpu
    zip: &tiled
      kernel_shape: ["3,3", "3,3", "2,2", "3,2", "1,3", "2,1"]
      strides: [~, "2,2", "2,2", "1,3", "3,1", "3,2"]
      pads: ["1,1,1,1", "1,1,1,1", ~, "2,1,2,1", "0,2,0,0", "1,0,1,0"]
      ceil_mode: [0, 0, 1, 0, 0, 1]
      dtype: [qs8, f16, f32, qu16, bf16, qu8]
      x.scale: [0.1, ~, ~, 3, ~, 0.5]
      x.zero: [-3, ~, ~, 30001, ~, 101]
      x.fill: [uniform, edges, uniform, edges, uniform, uniform]
    shape: [2x8x1x48, 3x16x4x48, 1x8x9x96]
    layout: [dense, channels_last]
    where: "x.shape[2] > 1 || kernel_shape[0] == 3 || ceil_mode"
  - {name: tiles whose padding counts, op: average_pool, variant: gpu, count_include_pad: 1, zip: *tiled,
     shape: [2x8x4x48, 1x8x5x48], layout: [dense, channels_last]}
  - name: tiles that reach past the padding
    variant: gpu
    op: average_pool
    kernel_shape: "3,3"
    strides: "2,2"
    pads: ["1,1,0,0", "0,1,1,1", "2,1,2,2"]
    ceil_mode: 1
    count_include_pad: [0, 1]
    shape: [1x1x1x1, 2x3x5x7, 2x3x6x10]
    layout: padded
  - name: a tile's last vector of x is padding
    variant: gpu
    kernel_shape: "2,3"
    strides: "1,2"
    pads: "0,2,0,2"
    shape: [1x2x3x6, 1x2x3x14]
    dtype: f16
    x.fill: [uniform, offset]
  - name: tiles narrow their vectors to what is aligned
    op: max_pool
    variant: gpu
    dtype: u8
    kernel_shape: "3,3"
    pads: "1,1,1,1"
    zip:
      shape: [2x8x5x16, 2x8x5x12, 2x8x5x6, 2x8x5x7, 2x8x5x16, 2x8x5x16, 2x8x5x16, 2x8x5x16, 2x4x5x6, 2x3x5x6]
      x.layout: [dense, dense, dense, dense, offset, dense, strided, channels_last, channels_last, channels_last]
      y.layout: [dense, dense, dense, dense, dense, offset, dense, dense, channels_last, channels_last]
  - {name: tall tiles of single elements, op: max_pool, variant: gpu, dtype: f16, kernel_shape: "3,3",
     pads: "1,1,1,1", shape: [1x2x16x7, 1x2x17x7, 2x1x35x35]}
  - {name: the padding of a tile is less than any number, op: max_pool, variant: gpu, shape: 1x1x3,
     kernel_shape: 3, pads: "1,1", x.values: "-inf,-inf,-1", y.expect: "-inf,-1,-1"}
  - {name: tiles on one axis, variant: gpu, shape: [2x4x8, 3x8x1200], kernel_shape: 3, pads: "1,1",
     layout: [dense, channels_last], window: [~, "1:2,1:4,2:7"]}
  - name: boxes that cut tiles
    op: max_pool
    variant: gpu
    dtype: qs8
    kernel_shape: "3,3"
    pads: "1,1,1,1"
    shape: 3x24x11x24
    layout: [dense, channels_last]
    window: ["1:3,1:23,1:10,1:23", "0:2,7:17,3:4,7:17", "2:3,8:16,4:11,8:16", "0:1,10:13,0:5,10:13"]
  - {name: tiles go as whole vectors, op: max_pool, variant: gpu, dtype: qs8, kernel_shape: "3,3",
     pads: "1,1,1,1", shape: 2x16x5x16, layout: [dense, channels_last], tails: "off"}
  - name: tiles with a scale for each channel
    variant: gpu
    dtype: qs8
    y.dtype: qs8
    shape: 2x8x5x8
    layout: [dense, channels_last]
    kernel_shape: "3,3"
    pads: "1,1,1,1"
    zip:
      x.axis: [1, ~, 0]
      x.scale: [$scales_8, 0.5, "3,0.7"]
      x.zero: [$zeros_8, -3, "-9,11"]
      y.axis: [~, 1, 1]
      y.scale: [2, $scales_8, $scales_8]
      y.zero: [-5, $zeros_8, $zeros_8]
  - {name: tiles between scales that are far apart, variant: gpu, dtype: qs8, y.dtype: qs8, shape: 1x8x5x8,
     kernel_shape: "3,3", pads: "1,1,1,1", x.fill: sparse, y.zero: 7,
     zip: {x.scale: [1e30, 1e-30], y.scale: [1e-30, 1e30]}}
  - name: windows just too large for tiles
    op: max_pool
    variant: gpu
    dtype: f16
    shape: [1x2x9x40, 1x8x9x9]
    layout: [dense, channels_last]
    zip:
      kernel_shape: ["4,3", "3,4", "2,2", "2,2", "3,3"]
      strides: [~, "1,2", "4,1", ~, ~]
      pads: ["1,1,1,1", "1,1,1,1", ~, "0,1,0,2", "3,1,0,1"]
  - name: wide windows on maps
    zip:
      - &wide
        kernel_shape: ["3,3", "2,3", "3,2", "2,2", "1,40", "2,2"]
        strides: ["3,3", ~, "2,4", ~, "1,5", "1,2"]
        dilations: [~, "2,2", "3,2", "1,5", ~, "4,1"]
        pads: [~, "1,2,0,3", "4,1,3,2", "0,4,0,4", "0,20,0,19", "3,2,3,0"]
        ceil_mode: [1, 0, 1, 0, 0, 1]
      - {layout: [dense, padded], fill: [uniform, wide]}
    shape: $maps
  - {name: padding that counts in wide windows, op: average_pool, count_include_pad: 1, zip: *wide,
     shape: [2x3x7x11, 1x2x5x64]}
  - name: automatic padding
    auto_pad: [same_upper, same_lower, valid]
    shape: 2x2x9x12
    zip: {kernel_shape: ["2,2", "3,4", "2,1"], strides: [~, "2,2", "4,3"], dilations: [~, "2,1", ~]}
  - name: one and three axes
    zip: &ranks
      shape: [1x1x3, 2x3x67, 1x2x16500, 2x2x5x6x19, 1x2x4x5x32, 2x2x6x5x7, 1x2x0x4]
      kernel_shape: [2, 3, 3, "2,3,2", "3,2,3", "2,2,3", "1,2"]
      strides: [~, 2, ~, "2,1,2", ~, "1,2,3", ~]
      dilations: [~, ~, ~, ~, "2,2,1", "3,1,2", ~]
      pads: [~, "1,1", "1,1", "1,1,0,0,2,1", "2,0,1,2,1,1", "1,2,3,2,1,1", "1,0,1,0"]
  - {name: padding that counts on one and three axes, op: average_pool, count_include_pad: 1,
     zip: *ranks}
  - {name: one and three axes in aligned vectors, op: max_pool, variant: gpu, zip: *ranks,
     where: "!dilations.size || dilations[-1] == 1"}
  - name: indices
    op: max_pool
    indices: auto
    storage_order: [0, 1]
    zip:
      - *ranks
      - dtype: [f32, f32, s8]
        variant: [~, ~, gpu]
        x.fill: [uniform, edges, edges]
        layout: [dense, channels_last, padded]
  - {name: indices on maps, op: max_pool, indices: auto, shape: 2x3x7x11, zip: *wide,
     x.fill: [uniform, sparse], indices.layout: [dense, strided]}

  - {name: maxima across channels, op: max_pool, shape: $channels, layout: channels_last,
     zip: [*narrow, {fill: [uniform, edges]}]}
  - {name: means across channels, op: average_pool, dtype: f16, variant: gpu, shape: $channels,
     layout: channels_last, count_include_pad: [0, 1], zip: *wide}
  - {name: three axes across channels, op: average_pool, dtype: f16, variant: gpu,
     shape: [2x16x3x4x5, 1x20x3x4x5], layout: channels_last, kernel_shape: "2,3,2",
     pads: "1,1,0,0,1,1"}
  - name: a scale for each channel
    op: max_pool
    variant: gpu
    dtype: qs8
    shape: 2x37x4x5
    layout: channels_last
    kernel_shape: "2,2"
    pads: "2,0,0,1"
    y.dtype: qs8
    zip: &by_channel
      x.axis: [1, ~, 1]
      x.scale: [$scales_37, 0.5, $scales_37]
      x.zero: [$zeros_37, -3, $zeros_37]
      y.axis: [~, 1, 0]
      y.scale: [2, $scales_37, "3,0.7"]
      y.zero: [-5, $zeros_37, "-9,11"]
  - name: between layouts
    op: max_pool
    shape: 2x20x5x40
    kernel_shape: "2,3"
    pads: "1,1,0,1"
    x.layout: [dense, offset, strided, channels_last]
    y.layout: [dense, strided, transposed, channels_last]
  - name: between layouts in aligned vectors
    op: max_pool
    variant: gpu
    shape: 2x3x5x40
    kernel_shape: ["2,3", "4,3"]
    pads: "1,1,0,1"
    x.layout: [dense, offset]
    y.layout: [dense, offset, strided]
  - name: boxes of y
    op: max_pool
    shape: 2x37x6x70
    kernel_shape: "3,3"
    strides: "2,2"
    pads: "1,1,1,1"
    window: $boxes
    zip:
      layout: [dense, dense, channels_last, dense]
      variant: [~, gpu, ~, ~]
      indices: [none, none, none, auto]
  - name: valid regions
    shape: 2x3x9x12
    x.valid: ["0:1,1:3,0:9,0:12", "0:2,0:3,2:9,0:10", "0:2,0:3,1:8,3:11", "0:2,0:3,4:5,0:12"]
    kernel_shape: "3,2"
    zip: {strides: [~, "2,3"], pads: ["1,1,1,1", "2,0,0,1"], dilations: [~, "1,2"]}
  - {name: a long sum, op: average_pool, shape: 1x2x40x41, kernel_shape: "40,40",
     x.fill: [exact, sparse, offset]}
  - {name: whole vectors along rows, op: max_pool, shape: 1x2x4x64, kernel_shape: ["3,3", "4,3"],
     strides: "2,2", pads: "1,1,1,1", tails: "off", variant: gpu}
  - {name: whole vectors across channels, op: max_pool, shape: 2x32x4x5, kernel_shape: ["3,3", "4,3"],
     layout: channels_last, tails: "off", variant: [cpu, gpu]}
  - {name: each place in a vector has its own count, op: average_pool, dtype: [f32, f16], variant: gpu,
     shape: 1x2x4x8..23, kernel_shape: "4,3", pads: "0,2,1,2"}
  - {name: and in a vector of 16, op: average_pool, variant: cpu, shape: 1x2x4x16..31, kernel_shape: "4,3",
     pads: "0,2,1,2"}
  - {name: a row's last vector is loaded whole where the buffer goes on, op: max_pool, variant: cpu,
     shape: 1x2x5x60, kernel_shape: "4,3", pads: "0,1,0,5", window: "0:1,0:1,0:2,0:64", tails: "off"}
  - {name: a box from the second column, op: max_pool, shape: 1x2x4x40, window: "0:1,0:2,0:4,1:40",
     zip: {kernel_shape: ["3,3", "4,3"], pads: ["1,1,1,1", "1,1,2,1"]}, variant: [~, gpu]}

  - {name: planes, op: $globals, shape: $planes, x.fill: [uniform, sparse],
     layout: [dense, channels_last]}
  - {name: planes that are empty or partly valid, op: $globals,
     zip: {shape: [2x3x0, 0x3x4, 2x3x4x5, 2x3x4x5, 2x3x4x5],
           x.valid: [~, ~, "0:1,1:3,0:4,0:5", "0:2,0:3,1:4,0:5", ~],
           window: [~, ~, ~, ~, "1:2,1:3,0:1,0:1"]}}

  - name: refused windows
    suite: smoke
    refuse: invalid
    zip:
      shape: [2x3x4, 2x3, 1x1x2x2x2x2, 2x3x4, 2x3x4, 2x3x4, 2x3x4, 2x3x4, 2x3x4, 2x3x4, 2x3x4, 2x3x4]
      kernel_shape: [~, 1, "1,1,1,1", "2,2", 0, 5, 6, 2, 2, 2, 2, 1073741825]
      strides: [~, ~, ~, ~, ~, 2, 2, 0, ~, ~, ~, ~]
      pads: [~, ~, ~, ~, ~, ~, ~, ~, "-1,0", "1,1", ~, "1073741824,1"]
      auto_pad: [~, ~, ~, ~, ~, ~, ~, ~, ~, valid, ~, ~]
      ceil_mode: [0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 2, 0]
  - {name: refused maxima, op: max_pool, refuse: invalid, shape: 2x3x4, kernel_shape: 1,
     zip: {dtype: [s32, ~, ~, ~], storage_order: [0, 2, 0, 0], indices.dtype: [~, ~, s32, ~],
           inplace: [~, ~, ~, x]}}
  - {name: refused means, op: average_pool, refuse: invalid, shape: 2x3x4, kernel_shape: 1,
     zip: {dtype: [u8, ~], count_include_pad: [0, 2]}}
  - {name: scales along a window, refuse: invalid, dtype: qu8, shape: 2x2x3, kernel_shape: 1,
     y.dtype: qu8, zip: {x.axis: [2, ~], x.scale: [$scales_3, 1], x.zero: [$zeros_3, 0],
                         y.axis: [~, 2], y.scale: [1, $scales_3], y.zero: [0, $zeros_3]}}
  - {name: refused planes, op: $globals, refuse: invalid,
     zip: {shape: [2x3, 2x3x4], dtype: [~, s16]}}

  - name: every float
    suite: nightly
    dtype: $floats
    shape: [2x3x7x11, 1x2x6x112, 1x37x6x5, 2x32x4x16]
    zip: [*narrow, &every_way {layout: [dense, padded, channels_last, offset],
                               fill: [uniform, edges, wide, exact]}]
    variant: all
  - {name: every float in wide windows, suite: nightly, dtype: $floats, variant: all,
     shape: [2x3x7x11, 1x37x6x5, 2x32x4x16], zip: [*wide, *every_way]}
  - {name: every float with padding that counts, suite: nightly, op: average_pool, dtype: $floats,
     count_include_pad: 1, variant: all, shape: [1x2x6x112, 2x32x4x16], zip: *narrow,
     layout: [dense, channels_last]}
  - {name: every float on one and three axes, suite: nightly, dtype: $floats, variant: all,
     zip: *ranks, layout: [dense, channels_last]}
  - {name: between layouts in every variant, suite: nightly, shape: 2x20x5x40, kernel_shape: "2,3",
     x.layout: $layouts, y.layout: $layouts, variant: all}
  - {name: bytes, suite: nightly, op: max_pool, dtype: [u8, s8], variant: all, zip: *narrow,
     shape: [1x2x6x112, 2x32x4x19], layout: [dense, channels_last]}
  - {name: indices of every type, suite: nightly, op: max_pool, dtype: [$floats, u8, s8],
     indices: auto, variant: all, zip: *wide, shape: 2x3x7x11, x.fill: [uniform, edges]}
  - name: every quantized type
    suite: nightly
    zip:
      - {dtype: $zero_types, x.zero: $zeros, y.dtype: $zero_types, y.zero: $zeros}
      - {x.scale: [0.1, 3e-6, 1e30], y.scale: [0.1, 7e-6, 3e30]}
      - *narrow
    shape: 1x32x5x48
    layout: [dense, channels_last]
    variant: all
    sample: 300
  - {name: a scale for each channel in every way, suite: nightly, dtype: qs8, y.dtype: qs8,
     shape: 2x37x4x40, layout: [dense, channels_last], kernel_shape: "2,3", pads: "2,0,0,1",
     strides: [~, "1,3"], zip: *by_channel, variant: all}
  - {name: indices and scales, suite: nightly, op: max_pool, dtype: qs8, y.dtype: qs8,
     shape: 2x37x4x5, kernel_shape: "2,2", indices: auto, zip: *by_channel, variant: all}
  - {name: whole vectors everywhere, suite: nightly, shape: 2x32x4x64, kernel_shape: "3,3",
     strides: [~, "2,2"], pads: "1,1,1,1", layout: [dense, channels_last], tails: "off",
     variant: [cpu, gpu]}
  - name: the layers of networks
    suite: nightly
    zip:
      shape: [1x64x112x112, 1x96x55x55, 1x192x35x35, 1x8x16x56x56]
      kernel_shape: ["3,3", "3,3", "3,3", "2,2,2"]
      strides: ["2,2", "2,2", ~, "2,2,2"]
      pads: ["1,1,1,1", ~, "1,1,1,1", ~]
    layout: [dense, channels_last]
    variant: all
  - {name: the greatest strides and padding, suite: nightly, shape: 1x2x5, kernel_shape: 3,
     strides: 1073741824, dilations: 1073741824, pads: "1073741824,1073741824", variant: all}
  - name: every small window in tiles
    suite: nightly
    variant: gpu
    dtype: [f32, f16, qs8]
    shape: [2x8x7x48, 1x6x9x14]
    layout: [dense, channels_last]
    kernel_shape: ["1,1", "2,2", "3,3", "2,3", "3,1"]
    strides: [~, "2,2", "3,3", "1,2", "2,3"]
    auto_pad: [valid, same_upper, same_lower]
    sample: 200
  - {name: planes of every type, suite: nightly, op: $globals, dtype: [$floats, $quantized],
     shape: [$planes, 2x512x7x7], layout: [dense, channels_last], variant: all}
  - {name: planes of bytes, suite: nightly, op: global_max_pool, dtype: [u8, s8], shape: 8x9x2x2,
     variant: all}
  - {name: planes with a scale for each channel, suite: nightly, op: $globals, dtype: qs8,
     y.dtype: qs8, shape: 2x37x2x3, zip: *by_channel, variant: all}
