# Each path through the engines, in every variant, at sizes that a simulator can take. It leaves out
# the two expressions that Oclgrind gets wrong in vectors: the l2 magnitude and quantize_minmax.
format: 1
sweeps:
  - name: whole vectors, tails and gathers
    op: [copy, dequantize, quantize]
    shape: [3x70, 1100]
    layout: [dense, offset, strided]
    variant: all
  - name: broadcasts
    op: less
    dtype: [u8, f16]
    a.shape: 3x70
    b.shape: [70, 3x1]
    layout: [dense, padded]
    variant: all
  - name: two outputs
    op: magnitude_phase
    norm: l1
    shape: 3x70
    inplace: [~, gx]
    variant: all
  - name: shifts within a tile and across tiles
    op: shift
    by: [1, 37]
    shape: [3x70, 2100]
    layout: [dense, offset, strided]
    inplace: [~, x]
    variant: all
  - name: rows in registers and in memory
    op: mean_stddev_norm
    shape: [5x3, 3x300, 4200]
    layout: [dense, offset]
    inplace: [~, x]
    variant: all
  - name: batches of several runs
    op: minmax
    shape: [3x2x5x7, 2x1x3x300]
    layout: [dense, padded]
    variant: all
  - name: rows that are split among groups
    op: mean_stddev_norm
    zip: {shape: [2100, 33000, 140001], variant: [portable, gpu, cpu]}
    inplace: x
  - name: batches that are split among groups
    op: [minmax, quantize_minmax]
    shape: 2x2x3x700
    layout: padded
    variant: portable
  - name: rows with borders, aligned or not
    op: pad
    mode: [constant, reflect]
    shape: 2x70
    pads: ["0,0,1,0", "1,17,0,3"]
    layout: [dense, offset]
    variant: all
  - name: short rows that run on through the next axis
    op: tile
    shape: 9x2
    repeats: "1,1"
    x.layout: padded
    variant: all
  - name: tiles in registers and in local memory
    op: transpose
    shape: [32x80, 17x67, 40x3]
    variant: all
  - name: indices for rows and for elements, some out of range
    op: gather
    axis: [0, 1]
    shape: 5x37
    indices.fill: edges
  - name: lines in one part and in several, with vectors along and across them
    op: reduce_sum
    zip: {shape: [3x70, 2x2200, 70x20, 70x3x2], axes: ["1", "1", "0", "0,2"]}
    layout: [dense, offset]
    variant: all
  - name: running sums through levels
    op: cum_sum
    zip: {shape: [2x1100, 70x20], axis: [1, 0]}
    inplace: [~, x]
    variant: all
  - name: lists that are picked, merged and written
    op: top_k
    shape: 3x200
    k: [3, 40]
    variant: all
  - {name: a table in local memory, op: abs, dtype: qs8, shape: [5, 3x300], variant: gpu}
  - name: rows of several runs, with parameters and statistics
    op: layer_normalization
    shape: 3x2x70
    axis: [1, 2]
    layout: [dense, padded]
    mean: auto
    variant: all
  - name: neighbouring channels
    op: lrn
    size: 3
    alpha: 0.5
    shape: 2x3x70
    variant: all
  - name: each kernel of the products
    op: gemm
    zip: {a.shape: [5x19, 70x9, 1x40, 19x40], b.shape: [19x35, 9x3, 40x19, 40x1]}
    variant: all
  - {name: a whole block of rows and of depth, op: gemm, a.shape: 64x64, b.shape: 64x9, variant: cpu, knobs: "tile:64"}
  - {name: a thin product with a row to spare, op: gemm, trans_b: 1, a.shape: 3x40, b.shape: 5x40, variant: gpu}
  - {name: "zero points for each row and column", op: mat_mul_integer, dtype: qu8, a.shape: 5x19, b.shape: 19x3, a.axis: 0,
     a.scale: "1,1,1,1,1", a.zero: "1,2,3,4,5", b.axis: 1, b.scale: "1,1,1", b.zero: "7,8,9", variant: all}
  - name: taps at the borders, and phases
    op: [conv, conv_transpose]
    zip: {x.shape: [1x4x3x19, 1x1x3x19], w.shape: [4x4x2x3, 1x1x2x3]}
    strides: "1,2"
    pads: "1,2,0,1"
    variant: all
  - {name: zero points and scales, op: q_linear_conv, dtype: qs8, x.shape: 1x2x19, w.shape: 3x2x2, w.axis: 0,
     w.scale: "1,2,3", w.zero: "0,5,-5", y.dtype: qs8, y.scale: 500, pads: "1,1", variant: all}
  - name: windows along rows, across channels and one at a time
    op: [max_pool, average_pool]
    shape: 1x18x4x37
    kernel_shape: "3,3"
    pads: "1,1,1,1"
    zip: {strides: ["1,1", "2,2", "1,3"]}
    layout: [dense, channels_last]
    variant: all
  - {name: tiles of whole vectors, op: max_pool, dtype: f16, shape: 1x8x5x16, kernel_shape: "3,3", pads: "1,1,1,1",
     layout: [dense, channels_last], variant: gpu}
  - {name: wide windows along rows, op: max_pool, shape: [1x1x5x37, 1x1x5x47..48, 1x1x5x53], kernel_shape: "4,3",
     strides: "1,2", variant: [cpu, gpu]}
  - {name: windows of a row in several parts, op: max_pool, shape: 1x1x1100, kernel_shape: 2, dilations: 2, variant: all}
  - {name: strips of rows, op: resize, mode: linear, shape: 20x18, sizes: "70,36", variant: [cpu, gpu]}
  - {name: tables of taps, op: resize, mode: [nearest, cubic], shape: 1x5x4x18, sizes: "1,7,3,18", variant: all}
  - name: neighbours at the borders
    op: [sobel, median_filter]
    shape: [5x48, 2x3x37]
    border: [undefined, constant]
    layout: [dense, padded]
    variant: all
  - {name: rows that start anywhere, op: [sobel, box_filter], shape: [5x67, 3x75], border: constant, variant: gpu}
  - {name: bins in local memory, op: [histogram, integral_image], shape: 2x9x70, variant: all}
  - {name: neighbours in several parts, op: sobel, shape: 2x4200, variant: all}
  - {name: bins in several parts, op: histogram, shape: 2x9, bins: 9000, variant: gpu}
  - {name: sums in bands, op: integral_image, shape: [64x64, 133x67], variant: gpu}
  - name: samples within and outside the image
    op: warp_affine
    shape: [9x37, 5x48]
    matrix: "0.9,0.3,-2,-0.3,0.9,3"
    interpolation: [nearest, bilinear]
    border: [undefined, replicate]
    variant: all
