# Few elements that lie over 2^31 apart, to catch an offset of 32 bits. Each case takes seconds, and 4 to 13 GB of the
# host's memory. It is skipped where it does not fit.
format: 1
sweeps:
  # A read of the row after the last is far outside the buffer here, and so it shows.
  - name: products
    suite: nightly
    op: mat_mul_integer
    dtype: qu8
    zip:
      a.shape: [5x40, 5x40, 5x40, 2x5x40, 2x40, 2x40, 1x40]
      a.layout: [vast, vast, vast, vast, vast, vast, ~]
      b.layout: [~, ~, ~, ~, ~, transposed, vast]
      variant: [~, cpu, gpu, ~, gpu, gpu, ~]
    b.shape: 40x9
  - {name: aligned products, suite: nightly, op: mat_mul, dtype: f16, shape: 16x16, fill: exact,
     zip: {a.layout: [vast, ~, ~], b.layout: [~, vast, ~], y.layout: [~, ~, vast]}}
  - name: convolutions
    suite: nightly
    op: q_linear_conv
    dtype: qu8
    y.scale: 1000
    zip:
      x.shape: [1x1x3x5, 1x1x3x5, 1x1x3x5, 2x4x3x5, 2x4x3x5]
      w.shape: [1x1x2x2, 1x1x2x2, 1x1x2x2, 4x4x2x2, 4x4x2x2]
      x.layout: [vast, ~, ~, vast, ~]
      w.layout: [~, vast, ~, ~, ~]
      y.layout: [~, ~, vast, ~, vast]
  - {name: phases, suite: nightly, op: conv_transpose, dtype: f16, x.shape: 1x1x1, w.shape: 1x1x2, strides: [[2]], fill: exact,
     zip: {w.layout: [vast, ~], y.layout: [~, vast]}}
  - {name: pooling, suite: nightly, op: max_pool, dtype: qu8, kernel_shape: "3,3", pads: "1,1,1,1", shape: [1x1x4x32, 2x2x4x32],
     zip: &either {x.layout: [vast, ~], y.layout: [~, vast]}}
  - {name: wide windows, suite: nightly, op: max_pool, dtype: qu8, kernel_shape: "4,3", strides: "1,3",
     shape: [1x1x4x32, 2x1x4x32], x.layout: vast, variant: gpu}
  - {name: resizing, suite: nightly, op: resize, dtype: u8, mode: linear, scales: "1,1,2,2", shape: 1x1x4x32, zip: *either}
  - {name: images, suite: nightly, op: box_filter, border: replicate, shape: 5x64, zip: *either}
  - {name: warps, suite: nightly, op: warp_affine, matrix: "1,0.25,0,0,1,0", interpolation: bilinear, border: constant,
     shape: 5x64, zip: *either}
  - {name: sums of images, suite: nightly, op: [histogram, integral_image], shape: 5x64, x.layout: vast}
  - {name: movement, suite: nightly, op: [copy, transpose], dtype: u8, shape: 64x64, zip: *either}
  - {name: rows, suite: nightly, op: [arg_max, cum_sum], axis: [0, 1], dtype: u8, shape: 5x64, x.layout: vast}
