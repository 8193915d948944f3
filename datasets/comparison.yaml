format: 1
op: [equal, not_equal, greater, greater_or_equal, less, less_or_equal]
include: sets.yaml
sets:
  # The six share all but their relation, so sweeps of the engine take only these.
  two: [equal, less]
sweeps:
  - name: nan is unordered
    suite: smoke
    op: [equal, greater, greater_or_equal, less, less_or_equal]
    a.values: "nan,2,nan"
    b.values: "1,nan,nan"
    y.expect: "0,0,0"
  - name: defining values
    suite: smoke
    op: greater_or_equal
    a.values: "nan,2"
    b.values: "1,nan"
    y.expect: "0,0"
  - name: nan differs, and the zeros do not
    suite: smoke
    op: not_equal
    a.values: "nan,2,nan,-0,0"
    b.values: "1,nan,nan,0,-0"
    y.expect: "255,255,255,0,0"
  - name: defining broadcast
    suite: smoke
    op: greater
    a.shape: 2x1
    a.values: "2,5"
    b.values: "1,3,6"
    zip:
      y.dtype: [~, bool]
      y.expect: ["255,0,0,255,255,0", "1,0,0,1,1,0"]
  - name: defining quantized
    suite: smoke
    op: equal
    dtype: qu8
    a.values: 20
    a.scale: 0.5
    a.zero: 10
    b.values: 5
    y.expect: 255
  - name: first look
    suite: smoke
    dtype: [f32, qu8]
    zip:
      a.shape: [scalar, 1000, 4x1x7, 27x133, 0x3]
      b.shape: [scalar, 1000, 3x7, 27x1, 3]
    layout: [dense, padded, transposed]
    fill: edges

  - name: types
    dtype: $types
    y.dtype: [~, bool]
    shape: 6x211
    fill: [uniform, wide, edges, offset]
    variant: all
  - name: every width
    op: $two
    shape: 2x1..130
    layout: padded
    fill: edges
    variant: all
  - name: tails
    op: $two
    dtype: $sizes
    shape: [$widths, $heights]
    layout: [dense, offset]
    fill: edges
    seed: 1
    variant: all
  - name: ranks
    op: $two
    dtype: [f32, s8]
    shape: [$ranks, $empty, $primes]
    layout: $layouts
    fill: edges
    seed: 2
    variant: all
  - name: mixed layouts
    op: greater_or_equal
    dtype: f16
    shape: 2x3x5x36
    a.layout: $layouts
    b.layout: $layouts
    y.layout: $layouts
    fill: edges
    variant: all
  - name: every broadcast
    op: $two
    dtype: [f32, u8]
    a.shape: &parts [scalar, 1, 35, 1x1, 1x35, 4x1, 4x35, 1x1x1, 1x1x35, 1x4x1, 1x4x35, 3x1x1,
                     3x1x35, 3x4x1, 3x4x35]
    b.shape: *parts
    layout: [dense, padded]
    fill: edges
    variant: all
  - name: odd broadcasts
    op: [not_equal, greater]
    dtype: [$sizes, qs8]
    zip:
      a.shape: [2x1x2x1x2x1x2x1, 1x3x1x3x1x3x1x19, 0x1, 1x5, scalar, 5x4096, 5x1, 8200]
      b.shape: [1x2x1x2x1x2x1x2, 2x1x2x1x2x1x2x1, 1x5, 0x5, 0, 4096, 5x4100, scalar]
    layout: [dense, strided, transposed]
    fill: edges
    variant: all
  - name: scales
    op: [equal, less, greater_or_equal]
    zip:
      - {dtype: $zero_types, a.zero: $zeros}
      - a.scale: [0x1p-20, 0x1p-20, 0.1, 0.5, 3, 0x1p10, 0x1p10, 1e35]
        b.scale: [0x1p-20, 0x1p-19, 0.3, 1, 0.7, 0x1p-20, 1000, 2e35]
    b.zero: [0, 127]
    shape: 2x300
    fill: edges
    variant: all
  - name: per axis
    dtype: $quantized
    zip:
      - {a.axis: [0, -1], a.scale: [$scales_3, $scales_37], a.zero: [$zeros_3, $zeros_37]}
      - {b.shape: [3x2x37, 3x1x1, 37], b.axis: [~, 0, 0], b.scale: [0.5, $scales_3, $scales_37]}
    a.shape: 3x2x37
    layout: [dense, transposed]
    fill: edges
    variant: all
  - name: all pairs of 8 bits
    dtype: [u8, s8, qu8, qs8]
    a.shape: 256x1
    b.shape: 256
    fill: exhaustive
    variant: all
  - name: all values of 16 bits
    op: $two
    dtype: [f16, bf16, u16, s16]
    a.shape: 65536
    b.shape: 8x1
    a.fill: exhaustive
    b.fill: edges
    variant: all
  - name: windows
    op: $two
    dtype: [f32, u8]
    a.shape: 3x5x70
    b.shape: [3x5x70, 5x1, 70]
    layout: [dense, padded, transposed]
    window: $windows
    fill: edges
    variant: all
  - name: valid regions
    op: greater
    zip:
      a.shape: [5x20, 5x20, 5x20, 5x20, 1x20]
      a.valid: ["1:4,2:19", "0:2,0:20", "0:5,0:20", "1:4,2:19", "0:1,3:9"]
      b.shape: [5x20, 5x20, 20, 5x1, 5x1]
      b.valid: ["2:5,0:11", "3:5,0:20", "4:9", "0:3,0:0", "1:2,0:1"]
    window: [~, "0:3,5:20"]
    fill: edges
    variant: all
  - name: in place
    op: $two
    dtype: [bool, u8, qs8]
    shape: [1, 3x17, 5x1025, 9000]
    layout: $layouts
    inplace: [a, b]
    fill: edges
    variant: all
  - name: in place beside a broadcast
    op: less_or_equal
    dtype: s8
    a.shape: 7x100
    b.shape: [100, 7x1, scalar]
    inplace: a
    variant: all
  - name: an image
    op: greater
    dtype: [u8, f32]
    a.shape: 1083x1921
    b.shape: [1083x1921, 1921]
    layout: [dense, padded]
    variant: all

  - name: refused tensors
    suite: smoke
    refuse: invalid
    zip:
      a.shape: [4x3, 4x3, 0x3, -1, 1x1x1x1x1x1x1x1x1, 4294967296x4294967296, 3, 3, 3, 3, 3]
      b.shape: [5x3, 4, 2x3, 1, 1, 1, 3, 3, 3, 3, 3]
      b.dtype: [~, ~, ~, ~, ~, ~, f16, ~, ~, ~, ~]
      y.dtype: [~, ~, ~, ~, ~, ~, ~, f32, qu8, ~, ~]
      y.shape: [~, ~, ~, ~, ~, ~, ~, ~, ~, 1x3, ~]
      a.valid: [~, ~, ~, ~, ~, ~, ~, ~, ~, ~, "1:4"]
  - name: refused quantization
    op: $two
    refuse: invalid
    dtype: qu8
    shape: 2x3
    zip:
      a.scale: [0, -1, nan, inf, 1e-40, 1, 1, "1,2", "1,2", "1,0"]
      a.zero: [~, ~, ~, ~, ~, -1, 256, ~, ~, ~]
      a.axis: [~, ~, ~, ~, ~, ~, ~, 1, 2, 0]
  - name: refused runs
    op: $two
    refuse: invalid
    a.shape: 4x3
    zip:
      dtype: [f32, f32, f32, f32, u8, u8]
      b.shape: [4x3, 4x3, 4x3, 4x3, 3, 4x3]
      y.layout: [~, ~, ~, ~, ~, transposed]
      window: ["0:5,0:3", "2:1,0:3", "-1:2,0:3", ~, ~, ~]
      inplace: [~, ~, ~, a, b, a]
  - {name: a missing input, op: $two, refuse: invalid, a.shape: 3, b: none}

  - name: every type and tail
    suite: nightly
    dtype: $types
    shape: $rows
    layout: [padded, strided]
    fill: edges
    variant: all
  - name: every type and broadcast
    suite: nightly
    dtype: $types
    a.shape: *parts
    b.shape: *parts
    layout: [offset, strided, transposed, channels_last]
    fill: [wide, edges]
    variant: all
    sample: 6000
  - name: images
    suite: nightly
    op: [not_equal, less_or_equal]
    dtype: [$sizes, qs16]
    shape: $images
    zip: {layout: [dense, padded], fill: [edges, wide]}
    variant: all
  - name: long and tall
    suite: nightly
    op: less
    zip:
      a.shape: [16777259, 1000003x3, 4159x1, 1083x1921x3]
      b.shape: [scalar, 3, 3117, 1921x1]
    dtype: [f32, u8]
    variant: all
