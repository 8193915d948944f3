# The shapes that twinop is compared with its peers on. The list is fixed: a slow case is a result, and
# stays.
format: 1
sweeps:
  - {name: residual, op: add, dtype: f16, shape: 8192x4096}
  - {name: bias, op: add, a.shape: 16384x3072, b.shape: 3072}
  - {name: attention mask, op: add, dtype: f16, a.shape: 16x12x512x512, b.shape: 16x1x1x512}
  - {name: padded rows, op: add, shape: 8191x4099, a.layout: padded, b.layout: padded}
  - {name: gate, op: mul, dtype: bf16, shape: 4096x11008}
  - {name: channel scale, op: mul, dtype: f16, a.shape: 64x256x56x56, b.shape: 64x256x1x1}
  - {name: threshold by column, op: greater, a.shape: 16384x4096, b.shape: 4096}
  - {name: causal mask, op: where, dtype: f16, condition.shape: 512x512, a.shape: 16x12x512x512,
     b.shape: scalar}
  - {name: gelu, op: gelu, dtype: f16, shape: 16384x3072}
  - {name: silu, op: swish, dtype: bf16, shape: 4096x11008}
  - {name: relu, op: relu, dtype: f16, shape: 64x256x56x56}
  - {name: to half, op: cast, y.dtype: f16, shape: 16384x4096}
  - {name: quantize, op: quantize, y.dtype: qs8, y.scale: 0.01, shape: 16384x4096}
  - {name: dequantize, op: dequantize, dtype: qs8, x.scale: 0.01, shape: 16384x4096}
  - {name: heads, op: transpose, dtype: f16, perm: "0,2,1,3", shape: 32x512x32x128}
  - {name: square transpose, op: transpose, shape: 8192x8192}
  - {name: odd transpose, op: transpose, dtype: f16, shape: 8191x8193}
  - {name: to channels last, op: transpose, dtype: f16, perm: "0,2,3,1", shape: 64x256x56x56}
  - {name: embedding, op: gather, dtype: f16, x.shape: 16000x4096, indices.shape: 16384}
  - {name: skip connection, op: concat, dtype: f16, axis: 1, shape: 16x128x128x128}
  - {name: border, op: pad, pads: "0,0,1,1,0,0,1,1", shape: 64x64x112x112}
  - {name: row sums, op: reduce_sum, axes: "1", shape: 16384x4096}
  - {name: column sums, op: reduce_sum, dtype: f16, axes: "0", shape: 16384x4096}
  - {name: grey, op: reduce_mean, axes: "1", shape: 16777216x3}
  - {name: greedy token, op: arg_max, axis: 1, shape: 1024x50257}
  - {name: running sums, op: cum_sum, axis: 1, shape: 8192x4096}
  - {name: batch norm, op: batch_normalization, dtype: f16, shape: 64x256x56x56}
  - {name: stem pool, op: max_pool, kernel_shape: "3,3", strides: "2,2", pads: "1,1,1,1",
     shape: 64x64x112x112, zip: {dtype: [f32, f16], layout: [dense, channels_last]}}
  - {name: halving, op: average_pool, dtype: f16, kernel_shape: "2,2", strides: "2,2",
     shape: 64x256x56x56}
  - {name: head pool, op: global_average_pool, shape: 512x2048x7x7}
  - {name: upsampling, op: resize, mode: linear, scales: "1,1,2,2", shape: 8x64x128x128}

  - {name: attention, op: softmax, dtype: f16, shape: 16x12x512x512}
  - {name: vocabulary, op: softmax, shape: 1024x50257}
  - {name: narrow and long, op: softmax, shape: [1048576x64, 16x4194304]}
  - {name: loss, op: log_softmax, dtype: bf16, shape: 2048x32000}
  - {name: BERT, op: layer_normalization, dtype: f16, shape: 65536x768, bias: auto}
  - {name: narrow to long, op: layer_normalization, shape: [1048576x64, 16384x4096, 16x4194304],
     bias: auto}
  - {name: Llama, op: rms_normalization, dtype: bf16, shape: 16384x4096}
  - {name: diffusion, op: group_normalization, dtype: f16, num_groups: 32, shape: 8x320x128x128}

  - {name: f32, op: mat_mul, shape: [1024x1024, 4096x4096]}
  - {name: 16 bits, op: mat_mul, dtype: [f16, bf16], shape: 4096x4096}
  - {name: 8 bits, op: mat_mul_integer, dtype: qs8, shape: 4096x4096}
  - {name: one token, op: gemm, dtype: f16, trans_b: 1, a.shape: 1x4096, b.shape: 11008x4096, c: none}
  - {name: scores, op: mat_mul, dtype: f16, a.shape: 16x12x512x64, b.shape: 16x12x64x512}

  - {name: 8K filters, op: [gaussian_filter, sobel, median_filter, dilate], border: replicate,
     shape: 4320x7680}
  - {name: an odd region, op: box_filter, border: replicate, shape: 2999x4001, x.layout: padded}
  - {name: 8K pixels, op: [abs_diff, histogram], shape: 4320x7680}
  - {name: 8K mask, op: threshold, value: 127, shape: 4320x7680}
  - {name: 4K sums, op: integral_image, shape: 2160x3840}
  - {name: 4K rotation, op: warp_affine, matrix: "0.96875,-0.25,300,0.25,0.96875,-400",
     interpolation: bilinear, border: constant, shape: 2160x3840}
  - {name: 4K edges, op: magnitude_phase, dtype: s16, shape: 2160x3840}
