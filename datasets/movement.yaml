format: 1
op: shift
include: sets.yaml
sweeps:
  - name: defining values
    suite: smoke
    by: 2
    dtype: [f32, f16]
    x.values: "1,2,3,nan,nan"
    y.expect: "0,0,1,2,3"
    inplace: [~, x]
  - name: zero is the zero point
    suite: smoke
    by: 1
    dtype: qs16
    x.zero: -7
    x.values: "1,2,3"
    y.expect: "-7,1,2"
  - name: first look at shift
    suite: smoke
    by: [0, 1, 3, 40]
    dtype: [f32, f16]
    shape: [3x37, 2x5001]
    layout: [dense, padded]
    inplace: [~, x]
    fill: edges
  - name: first look at copy
    suite: smoke
    op: copy
    shape: [scalar, 1000, 5x7x33, 0]
    x.layout: [dense, padded, transposed]
    fill: edges

  - name: types
    op: [copy, shift]
    dtype: $types
    shape: 6x211
    fill: $fills
    variant: all
  - {name: both 16-bit floats in padded rows, op: [copy, shift], dtype: [f16, bf16], shape: [6x211, 5x64],
     layout: padded, fill: edges, variant: all}
  - name: every bit pattern of 16
    op: copy
    dtype: [f16, bf16]
    shape: 65536
    layout: [dense, strided]
    fill: exhaustive
    variant: all
  - name: copy tails
    op: copy
    dtype: $sizes
    shape: [$rows, $heights]
    layout: [dense, padded]
    fill: edges
    variant: all
  - name: copy between layouts
    op: copy
    dtype: $sizes
    shape: [2x3x5x36, 33x65]
    x.layout: $layouts
    y.layout: $layouts
    fill: edges
    variant: all
  - name: copy ranks
    op: copy
    dtype: f32
    shape: [$ranks, $empty, $primes]
    zip: {x.layout: [dense, padded, transposed, dense], y.layout: [dense, strided, dense, channels_last]}
    fill: wide
    variant: all
  - name: copy windows
    op: copy
    dtype: [u8, f32]
    shape: 3x5x70
    layout: [dense, padded, channels_last]
    window: $windows
    inplace: [~, x]
    variant: all

  - name: every small width and distance
    by: [1..5, 8, 15..17]
    dtype: [f16, f32]
    shape: [3x1..20, 3x31..35]
    inplace: [~, x]
    fill: wide
    variant: all
  - name: every alignment
    by: 0..17
    dtype: $sizes
    shape: 5x101
    layout: [padded, offset]
    inplace: [~, x]
    variant: all
  - name: shift tails
    by: 3
    dtype: $sizes
    shape: [$rows, $heights]
    zip: {layout: [dense, padded], inplace: [x, ~]}
    fill: edges
    variant: all
  - name: long rows, which race in place
    by: [1, 7, 64, 4096, 8193, 40000, 70000..70002, 9223372036854775807]
    dtype: [f16, f32]
    shape: 2x70001
    inplace: [~, x]
    variant: all
  - name: shift ranks
    by: 2
    dtype: f16
    shape: [$ranks_from_1, $empty, $primes]
    layout: $layouts
    inplace: [~, x]
    fill: wide
    variant: all
  - name: shift between layouts
    by: 5
    dtype: [s8, f32]
    shape: 2x3x5x52
    x.layout: $layouts
    y.layout: $layouts
    variant: all
  - name: zero points
    by: 4
    zip: {dtype: $zero_types, x.zero: $zeros}
    shape: 3x70
    inplace: [~, x]
    variant: all
  - name: zero points per axis
    by: 20
    dtype: $quantized
    zip: {x.axis: [0, -2], x.scale: [$scales_3, $scales_37], x.zero: [$zeros_3, $zeros_37]}
    shape: 3x37x50
    window: [~, "1:3,5:30,10:45"]
    variant: all
  - name: shift windows
    by: [0, 3, 20]
    dtype: [f16, f32]
    shape: 3x5x70
    layout: [dense, padded]
    window: $windows
    variant: all
  - name: shift windows in place
    by: 3
    dtype: f16
    shape: 3x5x70
    layout: [dense, padded]
    window: $row_windows
    inplace: x
    variant: all
  - {name: valid regions, op: [copy, shift], shape: 5x20, x.valid: ["1:4,2:19", "2:2,0:20"]}
  - name: an image
    by: 3
    dtype: f16
    shape: 1083x1921
    layout: [dense, padded]
    inplace: [~, x]
    variant: all

  - name: refused shifts
    suite: smoke
    refuse: invalid
    zip:
      by: [-1, 1, 1, 1, 1]
      shape: [5, scalar, 5, 5, 2x5]
      y.dtype: [~, ~, f16, ~, ~]
      y.shape: [~, ~, ~, 6, ~]
      window: [~, ~, ~, ~, "0:2,1:5"]
      inplace: [~, ~, ~, ~, x]
  - {name: a shift across scales, refuse: invalid, by: 1, dtype: qu8, shape: 2x3, x.axis: 1,
     x.scale: $scales_3}
  - name: movement never converts
    op: [copy, shift]
    refuse: invalid
    dtype: qu8
    shape: 2x3
    zip:
      y.dtype: [u8, qs8, qu8, qu8, ~]
      y.scale: [~, ~, 2, ~, ~]
      y.zero: [~, ~, ~, 1, ~]
      y.shape: [~, ~, ~, ~, 3x2]

  - name: every type, distance and tail
    suite: nightly
    by: [1..18, 31..33, 255..257, 4095..4097]
    dtype: $types
    shape: $rows
    layout: $layouts
    inplace: [~, x]
    fill: wide
    seed: 1
    variant: all
    sample: 6000
  - name: shifted images
    suite: nightly
    by: [1, 2049]
    dtype: [f16, f32]
    shape: $images
    zip: {layout: [offset, padded], inplace: [~, x]}
    variant: all
  - name: long and tall
    suite: nightly
    by: 1
    dtype: [u8, f32]
    shape: [4194319, 1000003x3]
    inplace: [~, x]
    variant: all
  - name: copied images
    suite: nightly
    op: copy
    dtype: [u8, f32]
    shape: [$images, 1x3x1083x1921]
    x.layout: [padded, channels_last, transposed]
    variant: all
