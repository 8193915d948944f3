# Outside nightly each sweep names a few pairs of type and variant, as each pair is a build. In
# nightly the types come last, so that workers side by side build different programs.
format: 1
include: sets.yaml
sets:
  logical: [and, or, xor]
  bitwise: [bitwise_and, bitwise_or, bitwise_xor]
sweeps:
  - {name: both, suite: smoke, op: and, a.values: "0,0,1,1", b.values: "0,1,0,1",
     y.expect: "0,0,0,1"}
  - {name: either, suite: smoke, op: or, a.values: "0,0,1,1", b.values: "0,1,0,1",
     y.expect: "0,1,1,1"}
  - {name: one, suite: smoke, op: xor, a.values: "0,0,1,1", b.values: "0,1,0,1",
     y.expect: "0,1,1,0"}
  - {name: both bytes, suite: smoke, op: and, dtype: u8, a.values: "0,0,255,1,128",
     b.values: "0,7,0,2,255", zip: {y.dtype: [~, bool], y.expect: ["0,0,0,255,255", "0,0,0,1,1"]}}
  - {name: either byte, suite: smoke, op: or, dtype: u8, a.values: "0,0,255,1,128",
     b.values: "0,7,0,2,255", y.expect: "0,255,255,255,255"}
  - {name: one byte, suite: smoke, op: xor, dtype: u8, a.values: "0,0,255,1,128",
     b.values: "0,7,0,2,255", y.expect: "0,255,255,0,0"}
  - {name: bits of both, suite: smoke, op: bitwise_and, dtype: s8, a.values: "12,-1",
     b.values: "10,-128", y.expect: "8,-128"}
  - {name: bits of either, suite: smoke, op: bitwise_or, dtype: s8, a.values: "12,-1",
     b.values: "10,-128", y.expect: "14,-1"}
  - {name: bits of one, suite: smoke, op: bitwise_xor, dtype: s8, a.values: "12,-1",
     b.values: "10,-128", y.expect: "6,127"}
  - name: shifts
    suite: smoke
    op: bit_shift
    dtype: u8
    a.values: "16,129,255,255,255,255"
    b.values: "2,1,7,8,32,0"
    zip: {direction: [left, right], y.expect: ["64,2,128,0,0,255", "4,64,1,0,0,255"]}
  - name: choices
    suite: smoke
    op: where
    condition.shape: 2x1
    condition.values: "1,0"
    a.values: "1,-0,0x7fa00001"
    b.values: "0xffc12345"
    y.expect: "1,-0,0x7fa00001,0xffc12345,0xffc12345,0xffc12345"
  - name: first look
    suite: smoke
    op: [$logical, $bitwise, bit_shift, where]
    shape: [scalar, 1000, 5x7x33, 0x3]
    layout: [dense, padded]
    fill: edges

  - name: all pairs of 8 bits
    op: $bitwise
    zip: &bytes {dtype: [u8, s8], variant: [cpu, gpu]}
    shape: 65536
    fill: exhaustive
  - {name: truths, op: $logical, dtype: [bool, u8], y.dtype: [bool, u8], shape: 3x523, fill: edges,
     variant: [cpu, gpu]}
  - {name: all pairs of truths, op: $logical, dtype: u8, shape: 65536, fill: exhaustive,
     variant: [cpu, gpu]}
  - {name: long words, op: $bitwise, dtype: s64, variant: portable, shape: 3x523}
  - {name: all shifts of 8 bits, op: bit_shift, direction: [left, right], zip: *bytes, shape: 65536,
     fill: exhaustive}
  - name: longer shifts
    op: bit_shift
    direction: [left, right]
    zip: {dtype: [u32, s64], variant: [cpu, portable]}
    shape: 10x523
    a.fill: uniform
    b.fill: [wide, edges]
  - name: a signed shift brings in the sign
    op: bit_shift
    dtype: s8
    a.values: "-7,-7,7,-7,64"
    b.values: "1,8,8,-1,1"
    zip: {direction: [left, right], y.expect: ["-14,0,0,0,-128", "-4,-1,0,-1,32"]}
    variant: gpu
  - name: choices of each size
    op: where
    zip:
      dtype: [f32, s8, qu8, bool, bf16, s64]
      variant: [cpu, gpu, gpu, gpu, portable, gpu]
    condition.dtype: [bool, u8]
    shape: 4x528
    fill: edges
  - {name: every condition, op: where, dtype: u8, variant: gpu, condition.dtype: u8,
     condition.fill: exhaustive, shape: 1024}
  - name: choices keep their quantization
    op: where
    dtype: qs8
    variant: gpu
    condition.shape: 2x1x37
    a.shape: 3x37
    b.shape: 2x3x1
    zip:
      a.axis: [~, 0]
      b.axis: [~, 1]
      a.scale: &scales [0.5, $scales_3]
      b.scale: *scales

  - {name: every type, suite: nightly, op: $bitwise, shape: 128x512, fill: [uniform, exhaustive],
     dtype: $integers, variant: all}
  - {name: truths in each variant, suite: nightly, op: $logical, dtype: [bool, u8], shape: 5x523,
     fill: edges, variant: all}
  - {name: every shift, suite: nightly, op: bit_shift, direction: [left, right], shape: 128x512,
     fill: [wide, edges, exhaustive], dtype: $integers, variant: all}
  - name: every choice
    suite: nightly
    op: where
    condition.dtype: [bool, u8]
    shape: 6x528
    layout: [dense, offset]
    fill: edges
    dtype: $types
    variant: all
