# The unary operators and the activations on plain integers. They share their programs.
format: 1
include: sets.yaml
op: [abs, neg, sign, relu, clip]
sets:
  usual: [u8, s8, s32, s64]  # each type is a build
sweeps:
  - name: abs at the limits
    suite: smoke
    op: abs
    dtype: s32
    x.values: "-2147483648,-2147483647,-1,0,2147483647"
    zip:
      overflow: [wrap, saturate]
      y.expect: ["-2147483648,2147483647,1,0,2147483647", "2147483647,2147483647,1,0,2147483647"]
  - name: neg at the limits
    op: neg
    zip:
      dtype: [s8, s8, u8, u8]
      overflow: [wrap, saturate, wrap, saturate]
      x.values: ["-128,-5,0,127", "-128,-5,0,127", "0,1,255", "0,1,255"]
      y.expect: ["-128,5,0,-127", "127,5,0,-127", "0,255,1", "0,0,0"]
  - {op: sign, suite: smoke, dtype: s32, x.values: "-2147483648,0,7", y.expect: "-1,0,1"}
  - {op: relu, suite: smoke, dtype: s32, x.values: "-2147483648,0,7", y.expect: "0,0,7"}
  - name: limits that f32 lacks
    suite: smoke
    op: clip
    dtype: s32
    min: -16777217
    max: 2147483646
    x.values: "-2147483648,16777217,2147483647"
    y.expect: "-16777217,16777217,2147483646"
  - name: elements that a double lacks
    op: clip
    dtype: s64
    min: -5
    x.values: "-9223372036854775807,9007199254740993,9223372036854775807"
    y.expect: "-5,9007199254740993,9223372036854775807"

  - {name: types, dtype: $usual, shape: [3, 5x67, 4x64], fill: [uniform, edges]}
  - name: saturating
    op: [abs, neg]
    overflow: saturate
    dtype: $usual
    shape: 5x67
    fill: edges
  - name: limits
    op: clip
    zip: &limits
      min: [0, -100, 3, ~, 9, 300, -1e30, -5000000000]
      max: [6, 100, ~, -2, 4, 70000, 1e30, 5000000000]
    dtype: $usual
    shape: 5x67
    fill: [wide, edges]
  - name: layouts
    op: [abs, neg, sign, relu]
    dtype: s8
    shape: [scalar, 0, 2x3x4x19, 4099]
    layout: $layouts
    inplace: [~, x]
    variant: all
  - name: layouts of clip
    op: clip
    min: -100
    max: 50
    dtype: s8
    shape: [scalar, 0, 2x3x4x19, 4099]
    layout: $layouts
    inplace: [~, x]
    variant: all
  - {name: windows, op: neg, dtype: s8, shape: 3x5x70, window: $windows, variant: all}

  - {name: other types, suite: nightly, dtype: [u16, s16, u32], shape: [3, 5x67, 4x64],
     fill: [uniform, edges]}
  - name: every variant
    suite: nightly
    dtype: $integers
    shape: 65539
    fill: [exhaustive, edges]
    variant: all
  - name: saturating in every variant
    suite: nightly
    op: [abs, neg]
    overflow: saturate
    dtype: $integers
    shape: 65539
    fill: [exhaustive, edges]
    variant: all
  - name: limits in every variant
    suite: nightly
    op: clip
    zip: *limits
    dtype: $integers
    shape: 3x1025
    fill: [wide, edges]
    variant: all
