# Pooling and resize, for `twinop bench`.
format: 1
sweeps:
  - name: the windows of common networks
    op: [max_pool, average_pool]
    dtype: [f32, f16, qu8]
    shape: 64x64x112x112
    layout: [dense, channels_last]
    zip:
      kernel_shape: ["2,2", "3,3", "3,3"]
      strides: ["2,2", "2,2", "1,1"]
      pads: [~, "1,1,1,1", "1,1,1,1"]
  - {name: rows that are not aligned, op: max_pool, shape: 128x96x55x55, kernel_shape: "3,3",
     strides: "2,2"}
  - {op: [global_max_pool, global_average_pool], shape: [256x2048x7x7, 64x64x112x112],
     layout: [dense, channels_last]}
  - {op: resize, mode: [nearest, linear], scales: "1,1,2,2", shape: 8x64x128x128,
     layout: [dense, channels_last]}
