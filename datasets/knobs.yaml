# Every value that `twinop tune` may give a knob, on each engine. A kernel that has no use for one skips it.
format: 1
sets:
  gpu: ["group:64", "group:256", "group:512", "unroll:1", "unroll:2", "unroll:4", "unroll:8", "turns:1",
        "turns:2", "turns:4", "turns:8", "group:64,unroll:8,turns:8", "group:512,unroll:8",
        "group:512,unroll:1,turns:1"]
  cpu: ["unroll:2", "unroll:4", "turns:64,ahead:512", "unroll:4,turns:256,ahead:8192", "turns:4096",
        "stream:1", "stream:16777216"]
sweeps:
  - name: each knob
    op: copy
    shape: [3x70, 70001]
    layout: [dense, padded]
    zip: {variant: [cpu, gpu], knobs: ["unroll:2,turns:64,ahead:512", "group:64,unroll:8,turns:4"]}
  - {name: stores around the cache, op: [add, concat], shape: [5x300, 3x4096], layout: [dense, offset], variant: cpu,
     knobs: "stream:1"}
  - {name: no stores around the cache in place, op: add, shape: 5x300, inplace: [a, b], variant: cpu, knobs: "stream:1"}
  - {name: tiles, op: mat_mul, a.shape: 270x19, b.shape: 19x140, zip: {variant: [cpu, gpu], knobs: ["tile:256", "tile:128"]}}
  - name: refused knobs
    suite: smoke
    op: copy
    shape: 64
    refuse: unsupported
    zip:
      variant: [cpu, cpu, portable, cpu]
      knobs: ["unroll:3", "group:64", "unroll:2", "tile:64"]

  - {name: elementwise on gpu, suite: nightly, op: [add, sigmoid], dtype: [f32, f16], variant: gpu, knobs: $gpu,
     shape: [3x70, 70001, 9x4096], layout: [dense, offset]}
  - {name: rows on gpu, suite: nightly, op: [softmax, layer_normalization], dtype: [f32, f16], variant: gpu,
     knobs: $gpu, shape: [70x3, 9x300, 5x4096, 3x16384, 2x140001], layout: [dense, offset]}
  - {name: lines on gpu, suite: nightly, op: [reduce_sum, reduce_max], variant: gpu, knobs: $gpu, fill: exact,
     shape: [70x3, 300x64, 5x40000, 9000x20], axes: [[0], [1]]}
  - {name: places on gpu, suite: nightly, op: [arg_max, cum_sum], variant: gpu, knobs: $gpu,
     shape: [70x3, 300x64, 5x40000], axis: [0, 1]}
  - {name: lists on gpu, suite: nightly, op: top_k, variant: gpu, knobs: $gpu, shape: [3x200, 2x9000], k: [3, 40]}
  - {name: views on gpu, suite: nightly, op: [transpose, gather], dtype: [f32, u8], variant: gpu, knobs: $gpu,
     shape: [40x3, 128x256, 67x9001]}
  - {name: borders on gpu, suite: nightly, op: pad, pads: "1,17,0,3", variant: gpu, knobs: $gpu, shape: [2x70, 3x9000]}
  - {name: shifts on gpu, suite: nightly, op: shift, by: 37, inplace: [~, x], variant: gpu, knobs: $gpu,
     shape: [3x70, 70001]}
  - {name: windows on gpu, suite: nightly, op: max_pool, kernel_shape: "3,3", pads: "1,1,1,1", variant: gpu,
     knobs: $gpu, shape: [1x32x9x37, 1x2x3x9000], layout: [dense, channels_last]}
  - {name: images on gpu, suite: nightly, op: [sobel, histogram], variant: gpu, knobs: $gpu, shape: [9x37, 7x9008]}

  - {name: elementwise on cpu, suite: nightly, op: [add, sigmoid], dtype: [f32, f16], variant: cpu, knobs: $cpu,
     shape: [3x70, 70001, 9x4096], layout: [dense, offset]}
  - {name: each size around the cache, suite: nightly, op: [copy, tile, max], dtype: [u8, f16, s64], variant: cpu,
     knobs: "stream:1", shape: [9x300, 70001], layout: [dense, padded]}
  - {name: rows on cpu, suite: nightly, op: [softmax, layer_normalization], dtype: [f32, f16], variant: cpu,
     knobs: $cpu, shape: [70x3, 9x300, 5x4096, 3x16384, 2x140001], layout: [dense, offset]}
  - {name: lines on cpu, suite: nightly, op: [reduce_sum, reduce_max], variant: cpu, knobs: $cpu, fill: exact,
     shape: [70x3, 300x64, 5x40000, 9000x20], axes: [[0], [1]]}
  - {name: places on cpu, suite: nightly, op: [arg_max, cum_sum], variant: cpu, knobs: $cpu,
     shape: [70x3, 300x64, 5x40000], axis: [0, 1]}
  - {name: lists on cpu, suite: nightly, op: top_k, variant: cpu, knobs: $cpu, shape: [3x200, 2x9000], k: [3, 40]}
  - {name: views on cpu, suite: nightly, op: [transpose, gather], dtype: [f32, u8], variant: cpu, knobs: $cpu,
     shape: [40x3, 128x256, 67x9001]}
  - {name: borders on cpu, suite: nightly, op: pad, pads: "1,17,0,3", variant: cpu, knobs: $cpu, shape: [2x70, 3x9000]}
  - {name: shifts on cpu, suite: nightly, op: shift, by: 37, inplace: [~, x], variant: cpu, knobs: $cpu,
     shape: [3x70, 70001]}
  - {name: windows on cpu, suite: nightly, op: max_pool, kernel_shape: "3,3", pads: "1,1,1,1", variant: cpu,
     knobs: $cpu, shape: [1x32x9x37, 1x2x3x9000], layout: [dense, channels_last]}
  - {name: images on cpu, suite: nightly, op: [sobel, histogram], variant: cpu, knobs: $cpu, shape: [9x37, 7x9008]}

  - {name: every tile, suite: nightly, op: mat_mul, dtype: [f32, f16],
     zip: &tiles {variant: [gpu, gpu, cpu, cpu], knobs: ["tile:64", "tile:128", "tile:64", "tile:256"]},
     shape: 3x70x70}
  - {name: every tile with taps, suite: nightly, op: conv, zip: *tiles, x.shape: 2x9x12x13, w.shape: 270x9x3x3,
     pads: "1,1,1,1"}
  - {name: thin products, suite: nightly, op: gemm, variant: gpu, knobs: ["group:64", "group:512"], trans_b: [0, 1],
     a.shape: 2x700, b.shape: 700x700}
