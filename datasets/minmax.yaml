format: 1
op: [minmax, quantize_minmax]
include: sets.yaml
sweeps:
  - name: defining values
    suite: smoke
    op: quantize_minmax
    zip:
      shape: [1x1x5, 1x1x3, 1x1x3, 1x1x3]
      x.values: ["-1,0,0.5,1,2", "0.25,0.5,7", "-3e38,0,3e38", "nan,1,0.5"]
      range.values: ["-1,1", "3,3", "-3e38,3e38", "0,1"]
      y.expect: ["0,128,192,255,255", "64,128,255", "0,128,255", "0,255,128"]
  - name: infinities stay and nan does not
    suite: smoke
    op: minmax
    shape: 3x1x1x3
    x.values: "nan,2,-1,inf,nan,-inf,nan,nan,nan"
    range.expect: "-1,2,-inf,inf,0,0"
  - name: a batch of one infinity
    op: minmax
    shape: 2x1x1x2
    x.values: "inf,inf,-inf,-inf"
    range.expect: "inf,inf,-inf,-inf"
    variant: all
  - name: first look
    suite: smoke
    shape: [3x5x7, 2x3x4x33, 2x2x300x500, 2x0x3x4]
    layout: [dense, padded]
    fill: [uniform, sparse]

  - name: fills
    shape: [6x1x1x211, 3x2x5x40]
    fill: $fills
    seed: 1..5
    variant: all
  - name: given ranges
    op: quantize_minmax
    range: auto
    shape: 20x1x3x300
    x.fill: [uniform, wide, edges]
    range.fill: [uniform, wide, edges, offset, constant]
    seed: 1..4
    variant: all
  - name: reversed ranges
    op: quantize_minmax
    shape: 1x1x3000
    range.values: ["1,-0.7", "77.7,0.1", "3e38,-3e38"]
    x.fill: edges
    variant: all
  - name: tails
    shape: [$batches, 63..65x1x1x5, 255..257x1x1x3, 2x33x31x1]
    layout: [dense, padded, offset]
    fill: [uniform, sparse]
    variant: all
  - name: every width
    op: quantize_minmax
    range: auto
    shape: 2x1x2x1..130
    layout: padded
    x.fill: edges
    variant: all
  - name: ranks
    shape: [$ranks_from_3, $empty_from_3, $primes]
    layout: $layouts
    fill: [uniform, edges]
    variant: all
  - name: ranks with a range
    op: quantize_minmax
    range: auto
    shape: [$ranks_from_3, $empty_from_3]
    layout: $layouts
    variant: all
  - name: between layouts
    op: quantize_minmax
    shape: 2x3x2x5x36
    x.layout: $layouts
    range.layout: [dense, strided, transposed]
    y.layout: $layouts
    variant: all
  - name: batches that are split among groups
    shape: [1x1x140001, 2x7x101x211, 3x1x70001x2, 1x300x300x3]
    layout: [dense, padded, strided, transposed]
    fill: [uniform, sparse]
    variant: all
  - name: parts that start inside a run which is not aligned
    op: minmax
    shape: 1x1x65x513
    layout: [offset, padded]
    seed: 1..3
    variant: all
  - name: extremes beside the cuts of split batches
    op: minmax
    shape: [4x1x1x16384, 4x1x1x131072]
    fill: sparse
    seed: 1..24
    variant: all
  # A window narrows what is written, never what the range is taken over.
  - name: windows
    op: quantize_minmax
    range: [none, auto]
    shape: 3x5x70
    layout: [dense, padded, transposed]
    window: $windows
    variant: all
  - name: windows of batches
    op: quantize_minmax
    range: [none, auto]
    shape: 3x4x2x3x20
    window: ["1:3,1:3,0:2,0:3,0:20", "2:3,3:4,1:2,1:2,5:9"]
    variant: all
  - name: windows of the range
    op: minmax
    shape: [2x3x2x3x20, 6x1x1x140001]
    layout: [dense, padded, transposed]
    window: ["0:6,0:1", "0:6,1:2", "2:5,0:2", "5:6,1:2", "3:3,0:2"]
    variant: all
  - {name: valid regions, shape: 2x5x20, x.valid: "0:2,1:4,2:19"}
  - {name: an image, shape: 1x1083x1921, layout: [dense, padded], variant: all}

  - name: refused data
    suite: smoke
    refuse: invalid
    zip:
      dtype: [f32, f32, f16, u8, f32]
      shape: [scalar, 4x5, 2x2x2, 2x2x2, 2x2x2]
      inplace: [~, ~, ~, ~, x]
  - name: refused ranges
    refuse: invalid
    shape: 3x2x2x2
    zip:
      range.dtype: [~, ~, ~, f16]
      range.shape: [1x2, 3x3, 6, ~]
  - name: refused by quantize_minmax
    op: quantize_minmax
    refuse: invalid
    shape: 3x2x2x2
    zip:
      y.dtype: [qu8, s8, ~]
      range.valid: [~, ~, "0:2,0:2"]

  - name: many boundaries
    suite: nightly
    op: quantize_minmax
    range: auto
    shape: 500x1x1x2000
    x.fill: edges
    range.fill: [uniform, wide, edges, offset]
    seed: 1..4
    variant: all
  - name: every layout, fill and tail
    suite: nightly
    shape: $batches
    layout: [strided, transposed, channels_last]
    fill: [wide, edges, offset, exact]
    variant: all
  - name: images
    suite: nightly
    shape: [1x3117x4159, 2x3x1083x1921, 1x1x16777259, 1000003x1x1x3]
    zip: {layout: [dense, channels_last], fill: [sparse, uniform]}
    variant: all
