# Layouts, broadcasts, windows and refusals. The operators share an engine, so a few that tell their
# operands apart stand for all.
format: 1
op: sub
include: sets.yaml
sets:
  pairs: [add, sub, mul, squared_difference, min, max, div, mod, pow, hypot, atan2, and, or, xor,
          bitwise_and, bitwise_or, bitwise_xor, bit_shift]
  parts: [scalar, 1, 35, 1x35, 4x1, 4x35, 1x4x1, 3x1x1, 3x1x35, 3x4x1, 3x4x35]
sweeps:
  - {name: dense sizes, op: [$pairs, p_relu, where], shape: [1, 3, 67, 5x64, 3x1024, 4099],
     fill: [uniform, edges]}
  - {name: ranks, op: [$pairs, p_relu, where], shape: [scalar, 7x37, 2x3x2x2x1x3x2x17, 0, 3x0x4],
     layout: [padded, strided, transposed]}
  - name: each operator broadcasts
    op: $pairs
    zip: {a.shape: [4x1x7, 27x1, scalar, 5x48, 0x1], b.shape: [3x7, 27x133, 99, 48, 5]}
  - {name: every broadcast, a.shape: $parts, b.shape: $parts, layout: [dense, padded], variant: all}
  - {name: tails, shape: $widths, layout: [dense, offset], variant: all}
  - {name: mixed layouts, shape: 2x3x5x36, a.layout: $layouts, b.layout: $layouts,
     y.layout: $layouts, variant: all}
  - {name: bytes in every layout, op: [sub, div, max, bitwise_xor, bit_shift, where], dtype: s8,
     shape: 2x3x5x51, layout: $layouts, fill: edges, variant: gpu}
  - {name: slopes, op: p_relu, x.shape: 3x4x35, slope.shape: $parts, layout: [dense, channels_last]}
  - {name: conditions, op: where, condition.shape: $parts, a.shape: [scalar, 4x1, 3x4x35],
     b.shape: [35, 3x1x1]}
  - {name: windows, a.shape: 3x5x70, b.shape: [3x5x70, 5x1], layout: [dense, padded],
     window: $windows, variant: all}
  - {name: each operator in a window, op: [$pairs, p_relu, where], shape: 3x5x70,
     window: "1:2,1:4,3:68"}
  - {name: valid regions, op: [sub, max, where], shape: 5x20, a.valid: "1:4,2:19",
     b.valid: [~, "2:5,0:11"]}
  - {name: in place, op: [$pairs, where], shape: 5x1025, layout: [dense, strided], inplace: [a, b]}
  - {name: slopes in place, op: p_relu, x.shape: 5x1025, slope.shape: 5x1, inplace: x}
  - {name: one input, op: [min, max], b: none, shape: 3x67, fill: edges, variant: portable}
  - name: three inputs
    op: [min, max]
    a.shape: 3x1x35
    b.shape: 4x1
    zip: {x2.shape: [3x4x35, ~], x6.shape: [~, 35]}
    fill: [uniform, edges]
  - {name: the last of three, op: min, a.values: "3,2,1,0", b.values: "1,4,4,0",
     x2.values: "2,0,3,nan", y.expect: "1,0,1,nan"}
  - {name: eight inputs, op: [min, max], dtype: s16, shape: 3x528, x2: auto, x3: auto, x4: auto,
     x5: auto, x6: auto, x7: auto, inplace: [~, x7], variant: gpu}

  - name: refused tensors
    suite: smoke
    op: [add, min, pow, hypot]
    refuse: invalid
    zip:
      a.shape: [4x3, 3, 3, 3, 3]
      b.shape: [5x3, 3, 3, 3, 3]
      a.dtype: [~, bool, ~, ~, s32]
      b.dtype: [~, bool, ~, ~, qu8]
      y.dtype: [~, ~, f16, ~, ~]
      y.shape: [~, ~, ~, 1x3, ~]
  - {name: two types, op: [add, mod, max, atan2], refuse: invalid, shape: 3, b.dtype: f16}
  - {name: an exponent of bool, op: pow, refuse: invalid, shape: 3, b.dtype: bool}
  - {name: angles of integers, op: [hypot, atan2], refuse: invalid, dtype: s32, shape: 3}
  - {name: bits of others, op: [bitwise_or, bit_shift], refuse: invalid, dtype: [f32, qu8, bool],
     shape: 3}
  - {name: truths of numbers, op: [and, or, xor], refuse: invalid, shape: 3,
     zip: {dtype: [s8, qu8, u8], y.dtype: [~, ~, s8]}}
  - {name: a third remainder, op: mod, refuse: invalid, fmod: [-1, 2], shape: 3}
  - {name: a slope wider than x, op: p_relu, refuse: invalid, x.shape: 4x1,
     slope.shape: [3, 1x4x1]}
  - {name: a last input that does not fit, op: max, refuse: invalid, shape: 3, x7.shape: 2}
  - name: refused choices
    op: where
    refuse: invalid
    shape: 3
    zip:
      dtype: [f32, f32, f32, qu8, qu8]
      condition.dtype: [f32, s8, ~, ~, ~]
      condition.shape: [~, ~, 2, ~, ~]
      b.scale: [~, ~, ~, 2, ~]
      y.zero: [~, ~, ~, ~, 1]
  - {name: choices quantized along two axes, op: where, refuse: invalid, dtype: qu8, a.shape: 3x3,
     b.shape: 3, a.axis: 0, b.axis: 0, a.scale: $scales_3, b.scale: $scales_3}
  - {name: in place on a broadcast, refuse: invalid, a.shape: 4x3, b.shape: 3, inplace: b}

  - name: every layout
    suite: nightly
    op: $pairs
    a.shape: $parts
    b.shape: $parts
    layout: $layouts
    variant: all
    sample: 2000
  - {name: whole vectors, suite: nightly, op: [sub, p_relu], shape: 3x4096, tails: "off",
     variant: gpu}
  - {name: every size and tail, suite: nightly, shape: $rows, layout: [padded, strided],
     dtype: $sizes, variant: all}
  - {name: four inputs, suite: nightly, op: [min, max], shape: 5x528, x2: auto, x3: auto,
     fill: [uniform, edges], dtype: [f32, u8], variant: all}
  - name: five to seven inputs
    suite: nightly
    op: [min, max]
    shape: 5x528
    x2: auto
    x3: auto
    x4: auto
    zip: {x5: [~, auto, auto], x6: [~, ~, auto], dtype: [bf16, s64, u32]}
    variant: all
  - {name: images, suite: nightly, op: [add, where], shape: 1083x1921, layout: [dense, padded],
     dtype: [f32, u8], variant: all}
  - {name: long and tall, suite: nightly, op: mul,
     zip: {a.shape: [16777259, 1000003x3], b.shape: [scalar, 3]}}
