format: 1
op: [greater, equal]
include: sets.yaml
sets:
  few: [3, 2x1..2]
sweeps:
  - name: crossed and zipped
    suite: smoke
    dtype: $floats
    zip: &pairs {a.shape: [4x1x7, 5], b.shape: [3x7, 1]}
    layout: [~, padded]
  - {name: lists, op: reduce_sum, shape: 2x3x4, axes: [[0, 2], "1"], keepdims: 0, fill: exact}
  - {name: filtered, op: copy, suite: nightly, shape: [$few, 0..64..16], where: "x.size % 32 != 0", seed: 7}
  - {name: sampled, op: shift, by: 1..50, shape: 3x1..50, inplace: x, sample: 4}
  - {name: two zips, op: less, zip: [*pairs, {fill: [edges, wide]}], variant: all}
  - {op: dequantize, dtype: qs8, shape: 2x2, x.axis: 0, x.scale: "0.5,2", x.zero: "1,-1", x.values: "1,3,-1,0x7f",
     y.expect: "0,1,0,256"}
  - {op: add, dtype: f16, a.values: "nan,inf,-0,0.1", b.values: 1, y.expect: "nan,inf,1,1.1", y.rtol: 0.001, needs: strict}
  - {op: sobel, border: constant, shape: 5x9, x.valid: "1:5,0:8", window: "0:2,4:9", gy: none}
  - {op: copy, shape: 64, variant: cpu, knobs: "unroll:2", tails: "off", workarounds: "off"}
  - {op: greater, a.shape: 4x3, b.shape: 5x3, refuse: invalid}
