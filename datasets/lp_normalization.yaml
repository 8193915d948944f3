# The normalizations by a sum of powers. Each type and variant is a build, so `precommit` takes a few,
# and `nightly` the rest. The expected values are from ONNX's reference evaluator, in double.
format: 1
include: sets.yaml
sweeps:
  - name: defining values of lp_normalization
    suite: smoke
    op: lp_normalization
    shape: 2x3
    zip:
      p: [2, 1, 2, 1]
      axis: [-1, 0, -1, -1]
      x.values: ["1,2,4,-1,0.5,8", "1,2,4,-1,0.5,8", "0,0,0,1,nan,2", "0,0,0,1,-inf,2"]
      y.expect: ["0.2182179,0.4364358,0.8728716,-0.123796895,0.061898448,0.99037516",
                 "0.5,0.8,0.33333334,-0.5,0.2,0.6666667", "0,0,0,nan,nan,nan", "0,0,0,0,nan,0"]
  - name: defining values of rms_normalization
    suite: smoke
    op: rms_normalization
    shape: 2x3
    x.values: "1,2,4,-1,0.5,8"
    zip:
      axis: [-1, 0]
      epsilon: [1e-5, 0.5]
      scale.shape: [3, 2x3]
      scale.values: ["1,2,-3", "2,2,2,3,3,3"]
      y.expect: ["0.3779642,1.5118568,-4.53557,-0.21442246,0.21442246,-5.146139",
                 "0.518563,1.037126,2.074252,-0.7778444,0.3889222,6.2227554"]
  - name: first look
    suite: smoke
    op: [lp_normalization, rms_normalization]
    shape: [5x3, 5x67, 8x64, 3x300, 0x4, 4x0]
    x.fill: [uniform, sparse]
    inplace: [~, x]
  - name: rows that are flat, or as small as epsilon
    suite: smoke
    op: rms_normalization
    shape: 4x4
    x.values: &flat "0,0,0,0,3e-3,-3e-3,6e-3,0,1,nan,2,3,1,2,inf,3"

  - name: the widths of models
    op: [lp_normalization, rms_normalization]
    shape: [4x128, 4x768, 4x1024, 2x2x4096, 2x8192]
    x.fill: [uniform, sparse]
  # The squares of `offset` overflow f16.
  - name: the same in f16
    op: rms_normalization
    dtype: f16
    shape: &widths [5x3, 5x67, 4x128, 4x768, 4x1024, 2x2x4096, 2x8192]
    x.fill: [uniform, sparse, offset]
  - {name: flat rows in f16, op: rms_normalization, dtype: f16, shape: 4x4, x.values: *flat}
  - {name: another epsilon, op: rms_normalization, dtype: [f32, f16], shape: *widths, epsilon: 0.5}
  - name: fills of lp_normalization
    op: lp_normalization
    p: [1, 2]
    shape: [16x1, 16x3, 16x61, 6x256, 4x4099, 140001]
    zip:
      fill: [uniform, exact, sparse, wide, edges]
      needs: [~, ~, ~, strict, strict]
    variant: [~, gpu]
  - name: rows whose squares overflow or are lost
    op: lp_normalization
    needs: strict
    shape: 3x2
    x.values: "3e38,3e38,3e-30,-4e-30,1e-45,0"
    y.expect: "0.70710677,0.70710677,0.6,-0.8,1,0"
    variant: [~, gpu]
  - {name: axes of lp_normalization, op: lp_normalization, shape: 3x37x20, axis: [0, 1, 2],
     layout: [dense, padded, channels_last], window: [~, "1:3,2:30,1:19"], variant: [~, gpu]}
  - name: quantized
    op: lp_normalization
    p: [1, 2]
    dtype: qu8
    x.scale: 0.3
    x.zero: 101
    y.dtype: qu8
    y.scale: 0.0078125
    y.zero: 128
    shape: [8x3, 5x37]
    fill: [uniform, edges, sparse]
  - name: fills of rms_normalization
    op: rms_normalization
    shape: &rms_shapes [16x3, 16x61, 6x256, 4x4099, 140001]
    zip: &rms_fills
      x.fill: [uniform, exact, sparse, wide, wide, edges, uniform]
      scale.fill: [~, ~, ~, ~, ~, ~, edges]
      epsilon: [0.5, 1e-5, 1e-5, 1e-45, 3e38, 1e-5, 1e-5]
      needs: [~, ~, ~, strict, strict, strict, strict]
  - {name: axes of rms_normalization, op: rms_normalization, dtype: [f32, f16], shape: 3x5x40,
     axis: [0, 1, 2], layout: [dense, padded, transposed]}
  - {name: refused norms, op: lp_normalization, suite: smoke, refuse: invalid,
     zip: {p: [0, 3, 2, 2], axis: [0, 0, 2, 0], dtype: [f32, f32, f32, u8]}, shape: 2x3}

  - name: every type, layout and fill
    suite: nightly
    op: [lp_normalization, rms_normalization]
    needs: strict
    dtype: $floats
    shape: [8x3, 16x61, 6x256, 3x1025, 2x4096, 2x3x4099]
    zip: {layout: [dense, padded, transposed], axis: [-1, -1, 1]}
    x.fill: $fills
    variant: all
  - name: the same for the standard judge, which users' kernels meet
    suite: nightly
    op: [lp_normalization, rms_normalization]
    dtype: [f16, bf16]
    shape: *widths
    x.fill: [uniform, sparse, offset]
  - {name: another epsilon in bf16, suite: nightly, op: rms_normalization, dtype: bf16,
     shape: *widths, epsilon: 0.5}
  - {name: fills of rms_normalization in bf16, suite: nightly, op: rms_normalization, dtype: bf16,
     shape: *rms_shapes, zip: *rms_fills, variant: gpu}
  - {name: axes of rms_normalization in bf16, suite: nightly, op: rms_normalization, dtype: bf16,
     shape: 3x5x40, axis: [0, 1, 2], layout: [dense, padded, transposed], variant: gpu}
  - name: every quantized type
    suite: nightly
    op: lp_normalization
    p: [1, 2]
    zip:
      dtype: $quantized
      x.zero: [101, -3, 30001, 5]
      y.dtype: $quantized
      y.scale: [0.004, 0.004, 2e-5, 2e-5]
      y.zero: [128, 0, 32768, 0]
    shape: [8x3, 5x67, 2x5000]
    fill: [uniform, sparse]
    variant: all
  - name: one long row, and many short ones
    suite: nightly
    op: lp_normalization
    zip: {shape: [16777216, 1000003x3], fill: [sparse, uniform]}
    variant: all
