format: 1
op: mean_stddev_norm
include: sets.yaml
sweeps:
  - name: defining values
    suite: smoke
    zip:
      dtype: [f32, f16, f32]
      x.values: ["10000,10001,10002", "-300,300", "0,0,0,0,5"]
      y.expect: ["-1.2247449,0,1.2247449", "-1,1", "-0.5,-0.5,-0.5,-0.5,2"]
  - name: defining corners
    suite: smoke
    zip:
      needs: [strict, strict, ~, ~, ~]
      x.values: ["0.1,0.1,0.1", "-3e38,3e38", "1,nan,2", "1,inf,2", "-inf,-inf"]
      y.expect: ["0,0,0", "-1,1", "nan,nan,nan", "nan,nan,nan", "nan,nan"]
  - name: first look
    suite: smoke
    dtype: [f32, f16]
    shape: [5x37, 3x300, 0x4]
    layout: [dense, padded]
    fill: [uniform, offset]
    inplace: [~, x]

  - name: fills
    dtype: $floats
    shape: [8x2, 8x3, 8x61, 4x256]
    fill: [uniform, offset, exact, sparse]
    epsilon: [1e-8, 1e-5, 0.5]
    variant: all
  - name: constant, huge and tiny rows
    needs: strict
    dtype: $floats
    shape: [16x1, 16x3, 16x61, 8x1000, 4x20001]
    fill: [constant, wide, edges]
    seed: 1..6
    variant: all
  # For these lengths n, n * (1 / n) is not 1 in f32, so only an exact centre gives zeros.
  - name: constant rows whose mean is inexact
    needs: strict
    shape: [2x41, 2x4231, 140067]
    fill: constant
    seed: 1..4
    variant: all
  - name: a constant row of the least subnormal, which cannot be halved
    needs: strict
    x.values: "1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,\
      1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,\
      1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45,1e-45"
    epsilon: 1e-45
    variant: all
  - name: epsilon at the ends of f32
    needs: strict
    dtype: $floats
    shape: 32x37
    fill: [constant, wide]
    epsilon: [1e-45, 1e-38, 1e-20, 1e4]
    variant: all
  - {name: a huge epsilon, needs: strict, shape: 32x37, fill: wide, epsilon: 3e38, variant: all}
  - name: every width
    dtype: [f32, f16]
    shape: 2x1..130
    layout: padded
    variant: all
  - name: tails
    dtype: $floats
    shape: [$rows, $heights]
    zip:
      layout: [dense, dense, offset]
      fill: [uniform, sparse, sparse]
      inplace: [~, x, ~]
    variant: all
  - name: large means in long rows
    dtype: $floats
    zip: {shape: [2x1000, 2x4096, 2x16385, 140001], needs: [~, ~, ~, strict]}
    fill: offset
    variant: all
  # The longest row that `cpu` does not split. A plain sum of it is far outside the bound.
  - name: rounding errors that add up
    needs: strict
    shape: 4x131071
    fill: step
    seed: 3..4
    variant: all
  - name: ranks
    dtype: [f32, f16]
    shape: [$ranks_from_1, $empty, $primes]
    layout: $layouts
    variant: all
  - name: between layouts
    shape: 2x3x5x36
    x.layout: $layouts
    y.layout: $layouts
    variant: all
  - name: rows that are split among groups
    dtype: [f32, f16]
    shape: [40000, 3x70001, 140001]
    layout: [dense, offset, strided]
    fill: [uniform, sparse]
    inplace: [~, x]
    variant: all
  - name: values beside the cuts of split rows
    shape: [4x16384, 4x131072]
    fill: sparse
    seed: 1..6
    variant: all
  - name: windows
    dtype: [f32, f16]
    shape: 3x5x70
    layout: [dense, padded, transposed]
    window: $windows
    variant: all
  - name: windows that are aligned in only one of x and y
    shape: 8x71
    layout: offset
    window: "0:8,1:70"
    seed: 1..4
    variant: all
  - name: windows of split rows
    shape: 3x140001
    window: ["1:3,0:140001", "0:3,70003:70100", "2:3,5:139990"]
    variant: all
  - name: windows in place
    shape: 3x5x70
    layout: [dense, padded]
    window: $row_windows
    inplace: x
    variant: all
  - {name: all of the output is valid, shape: 5x20, x.valid: "1:4,2:19"}
  - {name: an image, dtype: [f32, f16], shape: 1083x1921, layout: padded, variant: all}

  - {name: refused epsilons, suite: smoke, refuse: invalid, shape: 2x3,
     epsilon: [0, -1e-8, nan, inf]}
  - name: refused tensors
    refuse: invalid
    zip:
      dtype: [s32, qu8, f32, f32, f32, f32]
      shape: [2x3, 2x3, scalar, 2x3, 2x3, 2x3]
      y.dtype: [~, ~, ~, f16, ~, ~]
      y.shape: [~, ~, ~, ~, 3x2, ~]
      window: [~, ~, ~, ~, ~, "0:2,0:2"]
      inplace: [~, ~, ~, ~, ~, x]

  - name: every layout, fill and tail
    suite: nightly
    needs: strict
    dtype: $floats
    shape: $rows
    layout: [padded, strided, transposed]
    fill: [wide, edges, offset, constant, exact]
    variant: all
  - name: images
    suite: nightly
    dtype: $floats
    shape: [$images, 2048x4096, 1000003x3]
    zip: {layout: [dense, padded], inplace: [x, ~]}
    seed: 1
    variant: all
  - name: very long rows
    suite: nightly
    needs: strict
    dtype: [f32, f16]
    shape: [16777259, 4x1048576]
    fill: [uniform, offset, sparse]
    variant: all
