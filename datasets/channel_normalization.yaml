# The normalizations of N x C x ... tensors. Each type and variant is a build, so `precommit` takes a
# few, and `nightly` the rest. The expected values are from ONNX's reference evaluator, in double.
format: 1
include: sets.yaml
sets:
  x: "1,2,4,-1,0.5,8,3,3.5"
  maps: [2x4x1x3, 2x6x7x11, 2x4x8x8, 1x2x3x5x7, 3x2x1100]
  # Odd and round sizes at ranks 3 and 4, and rows that take several turns of a work-group.
  plain: [3x6x67, 2x6x7x11, 2x6x8x64, 2x6x48x48]
  nothing: [0x2x3, 2x0x3, 2x2x0]
sweeps:
  - name: defining values of batch_normalization
    suite: smoke
    op: batch_normalization
    shape: 2x2x2
    x.values: $x
    scale.values: "2,-1"
    bias.values: "0.5,1"
    input_mean.values: "1,3"
    input_var.values: "4,0.25"
    zip:
      training_mode: [0, 1]
      momentum: [~, 0.75]
      y.expect: ["0.5,1.4999988,-0.99996,8.99984,6.249988e-07,7.4999914,1,1.99994e-05",
                 "-0.7467568,-0.081819825,0.17944832,2.7042227,-1.0792252,3.9078019,0.6844032,\
                 0.43192577"]
      running_mean.expect: [~, "1.46875,2.84375"]
      running_var.expect: [~, "5.2617188,1.1679688"]
  - name: defining values of instance_normalization
    suite: smoke
    op: instance_normalization
    shape: 1x2x4
    x.values: $x
    scale.values: "2,-1"
    bias.values: "0.5,1"
    y.expect: "-0.054699343,1.0546993,3.2734966,-2.2734966,2.2018497,-0.5716495,1.27735,1.09245"
  - name: defining values of group_normalization
    suite: smoke
    op: group_normalization
    num_groups: 2
    shape: 1x4x2
    x.values: $x
    scale.values: "2,-1,3,1"
    bias.values: "0.5,1,0,-2"
    y.expect: "-0.054699343,1.0546993,-0.38674834,2.3867483,-3.6055489,4.7149487,-2.27735,-2.09245"
  - name: defining values of lrn
    suite: smoke
    op: lrn
    shape: 1x4x2
    x.values: $x
    zip:
      size: [3, 2]
      alpha: [~, 0.5]
      beta: [~, 0.5]
      bias: [~, 2]
      y.expect: ["0.9995752,1.99975,3.9982758,-0.99827844,0.4996846,7.984585,2.9993064,3.4933429",
                 "0.4,1.1094004,1.6245539,-0.2340823,0.24077171,1.7431511,1.4552138,1.5555556"]
  - name: first look
    suite: smoke
    op: [batch_normalization, instance_normalization, group_normalization, lrn]
    shape: [1x1x3, 3x3x3x3, 2x4x8x8, 2x3x4x64, $nothing]
    x.fill: [uniform, offset]

  - name: inference
    op: batch_normalization
    zip:
      - {dtype: [f32, f16, bf16], scale.dtype: [f32, f32, f16], variant: [~, gpu, portable]}
      - fill: [uniform, offset, wide, edges]
        epsilon: [1e-5, 0.5, 1e-5, 1e-30]
        needs: [~, ~, strict, strict]
    shape: [2x24x7x11, 2x16x8x8, 3x20x1100]
    layout: [dense, padded]
  - name: channels that lie side by side
    op: batch_normalization
    zip: {shape: [5x37, 2x37x3x5, 37], layout: [dense, channels_last, dense]}
  - {name: windows in inference, op: batch_normalization, shape: 3x5x70, window: $windows,
     inplace: [~, x]}
  - name: a variance as small as epsilon
    op: batch_normalization
    shape: 2x3x4x64
    input_var.values: "0,1e-5,1e-3"
  - name: training
    op: batch_normalization
    training_mode: 1
    zip:
      - dtype: [f32, f32, f16]
        input_mean.dtype: [f32, f32, f32]
        variant: [~, gpu, portable]
      - x.fill: [uniform, offset, sparse]
        layout: [dense, padded, channels_last]
        momentum: [0.9, 0, 0.3]
        inplace: [x, ~, ~]
        needs: [~, strict, ~]
    shape: [$maps, 37, 1x3x1000, 40x2x3600]
    running_mean: auto
    running_var: auto
  - {name: training on columns, op: batch_normalization, training_mode: 1, shape: [50x3, 5x17001],
     running_mean: auto, running_var: auto, variant: [~, gpu]}
  - name: running statistics of huge and tiny channels
    op: batch_normalization
    needs: strict
    training_mode: 1
    shape: 1x32x37
    fill: [wide, edges]
    scale.fill: uniform
    bias.fill: uniform
    momentum: [0.9, 1]
    running_mean: auto
    running_var: auto
    variant: [~, gpu]
  - name: training without some statistics
    op: batch_normalization
    training_mode: 1
    shape: 3x5x70
    zip: {running_mean: [none, none], running_var: [auto, none], window: [~, "0:3,1:4,0:70"]}
    variant: [~, gpu]
  - name: instances
    op: instance_normalization
    shape: [$maps, 1x2x1, 1x2x70x70, 1x2x300x480]
    zip:
      x.fill: [uniform, offset, sparse, uniform]
      layout: [dense, padded, offset, channels_last]
      epsilon: [1e-5, 1e-5, 1e-5, 0.5]
      inplace: [x, ~, ~, ~]
      needs: [~, strict, ~, ~]
    variant: all
  - name: groups
    op: group_normalization
    num_groups: [1, 2, 6]
    shape: [3x6, 2x6x7x11, 2x12x8x8, 1x6x2x1x3x2x5, 1x6x160x160]
    zip:
      x.fill: [uniform, offset, sparse]
      layout: [dense, padded, channels_last]
      epsilon: [1e-5, 1e-5, 0.5]
      inplace: [x, ~, ~]
      needs: [~, strict, ~]
    where: "x.size < 100000 || x.layout != 'channels_last'"
    variant: all
  - {name: windows of instances, op: instance_normalization, shape: 3x5x70, window: $windows,
     variant: all}
  - {name: windows of groups, op: group_normalization, num_groups: 2, shape: 3x4x70,
     window: "1:3,0:4,0:70", variant: all}

  # Users' kernels borrow only what is dense, out of place and fit for the standard judge.
  - name: plain instances and groups
    op: [instance_normalization, group_normalization]
    dtype: [f32, f16]
    shape: $plain
    zip: &plain {x.fill: [uniform, uniform, sparse, offset], epsilon: [~, 0.5, ~, ~]}
  - {name: several groups, op: group_normalization, dtype: [f32, f16],
     zip: &groups {num_groups: [2, 6, 3, 2, 32], shape: [$plain, 2x64x8x8]}}
  - name: plain training
    op: batch_normalization
    training_mode: 1
    shape: $plain
    zip: *plain
  - {name: another momentum, op: batch_normalization, training_mode: 1, momentum: 0.3,
     shape: $plain, running_mean: auto, running_var: auto}
  # `offset` gives each last axis a mean of its own, which is no large mean for a row of several.
  # Consecutive f32 numbers from 8192 have one, and from 0.125 epsilon outweighs their variance.
  - name: ramps
    op: [instance_normalization, group_normalization]
    x.fill: exhaustive
    scale.values: "0.25,-0.125"
    bias.values: "3,-2"
    zip: &ramps
      shape: [2x2x32x32, 2x2x16x64, 2x2x1024, 2x2x8x8, 2x2x1x64, 2x2x64]
      seed: [286720, 286720, 286720, 4063232, 4063232, 4063232]
  - {name: ramps in training, op: batch_normalization, training_mode: 1, x.fill: exhaustive,
     zip: *ramps}
  # Only epsilon keeps a row of one value from 0 / 0. Beside a spread of 0.003, the default counts.
  - name: flat rows, large means, and rows that are no numbers
    op: instance_normalization
    dtype: [f32, f16]
    shape: 1x6x2x2
    x.values: &corners "0,0,0,0,3,3,3,3,3e-3,-3e-3,6e-3,0,10000,10008,10016,10000,1,nan,2,3,1,2,inf,3"
  - {name: the same in groups, op: group_normalization, dtype: [f32, f16], x.values: *corners,
     zip: {shape: [6x1x2x2, 3x4x1x2], num_groups: [1, 2]}}
  - {name: the same in training, op: batch_normalization, training_mode: 1, shape: 1x6x2x2,
     x.values: *corners}

  - name: responses
    op: lrn
    zip:
      - &builds {dtype: [f32, f32, f16], variant: [~, portable, gpu]}
      - size: [1, 2, 5, 4, 9223372036854775807]
        alpha: [1e-4, 0.5, 1, 3, 1e19]
        beta: [0.75, 0.5, 0.75, 2, 1]
        bias: [1, 2, 1, 0, 1]
    shape: [5x7, 1x1x3, 2x6x7x11, 2x4x8x8, 2x3x5004, 1x3x20000]
    layout: [dense, padded, channels_last]
  - {name: huge and tiny responses, op: lrn, needs: strict, zip: *builds, size: 3, alpha: 0.5,
     shape: 4x9x37, fill: [wide, edges, sparse]}
  - {name: responses between layouts, op: lrn, zip: *builds, size: 3, alpha: 0.5, shape: 2x5x72,
     x.layout: [dense, offset, strided], y.layout: [dense, offset, strided]}
  - {name: parts of a channel between layouts, op: lrn, zip: *builds, size: 3, alpha: 0.5,
     shape: 1x2x16500, x.layout: strided}
  - {name: windows of responses, op: lrn, zip: *builds, size: 4, alpha: 0.5, shape: 3x5x70,
     window: $windows}
  - {name: whole vectors, op: instance_normalization, shape: 2x3x64, tails: "off", variant: cpu}
  - {name: whole vectors of responses, op: lrn, shape: 2x3x64, tails: "off", variant: gpu}

  - name: refused parameters
    suite: smoke
    op: [batch_normalization, instance_normalization, group_normalization]
    refuse: invalid
    zip:
      shape: [2x4x3, 2x4x3, 2x4x3, scalar, 2x4x3]
      scale.shape: [3, ~, ~, ~, ~]
      bias.dtype: [~, s32, ~, ~, ~]
      epsilon: [~, ~, 0, ~, ~]
      dtype: [~, ~, ~, ~, qu8]
  - name: refused batches
    op: batch_normalization
    refuse: invalid
    zip:
      shape: [2x4x3, 2x4x3, 2x4x3, 2x4x3, 0x4x3, 2x4x3]
      training_mode: [2, 1, 1, 0, 1, 1]
      momentum: [~, 1.5, nan, ~, ~, ~]
      running_var: [~, ~, ~, auto, auto, ~]
      window: [~, ~, ~, ~, ~, "0:1,0:4,0:3"]
  - {name: a window of running statistics, op: batch_normalization, refuse: invalid, shape: 2x4x3,
     training_mode: 1, running_mean: auto, window: "0:2,0:2,0:3"}
  - {name: refused instances, op: instance_normalization, refuse: invalid,
     zip: {shape: [2x4, 2x4x3x3], window: [~, "0:2,0:4,0:2,0:3"]}}
  - {name: refused groups, op: group_normalization, refuse: invalid,
     zip: {shape: [2x4x3, 2x4x3, 4, 2x4x3], num_groups: [0, 3, 1, 2],
           window: [~, ~, ~, "0:2,0:2,0:3"]}}
  - {name: groups of rank 8, op: group_normalization, refuse: unsupported, shape: 2x2x2x2x2x2x2x2,
     variant: portable}
  - name: refused responses
    op: lrn
    refuse: invalid
    zip:
      shape: [2x4, 2x4, 2x4, 2x4, 4, 2x4]
      size: [0, ~, ~, ~, ~, ~]
      alpha: [~, -1, ~, ~, ~, ~]
      beta: [~, ~, nan, ~, ~, ~]
      bias: [~, ~, ~, inf, ~, ~]
      inplace: [~, ~, ~, ~, ~, x]

  - name: every type, layout and fill
    suite: nightly
    op: [batch_normalization, instance_normalization, group_normalization]
    needs: strict
    dtype: $floats
    shape: $maps
    layout: [dense, padded, channels_last]
    x.fill: [uniform, wide, edges, offset, sparse]
    variant: all
  - name: every type in training
    suite: nightly
    op: batch_normalization
    needs: strict
    training_mode: 1
    dtype: $floats
    shape: [$maps, 16x8x56x56]
    zip: {layout: [dense, channels_last], x.fill: [offset, uniform]}
    running_mean: auto
    running_var: auto
    variant: all
  - name: plain cases in the other types
    suite: nightly
    op: [instance_normalization, group_normalization]
    dtype: bf16
    shape: $plain
    zip: *plain
  - {name: several groups in bf16, suite: nightly, op: group_normalization, dtype: bf16,
     zip: *groups}
  - {name: plain batches in the other types, suite: nightly, op: batch_normalization,
     training_mode: [0, 1], dtype: [f16, bf16], shape: $plain, zip: *plain}
  - {name: whole vectors of responses on a CPU, suite: nightly, op: lrn, shape: 2x3x64,
     tails: "off", variant: cpu}
  - {name: every type of lrn, suite: nightly, op: lrn, size: 5, alpha: 0.5, dtype: $floats,
     shape: [$maps, 2x96x27x27], layout: [dense, padded, channels_last], variant: all}
  - {name: the groups of a model, suite: nightly, op: group_normalization, num_groups: 32,
     dtype: [f32, f16], shape: 2x320x64x64, variant: all}
