# Cases for the driver faults in docs/conformance.md. All pass on a sound driver. Where the kernels
# go around a fault, the case runs both with and without the workaround.
format: 1
sweeps:
  - name: abs of the least int
    suite: nightly
    op: magnitude_phase
    norm: l1
    phase: none
    dtype: s32
    gx.values: "-2147483648"
    gy.values: "-2147483648"
    magnitude.expect: "2147483647"
    variant: portable
    workarounds: [~, "off"]
  - name: nan to int
    suite: nightly
    op: quantize
    y.zero: 9
    x.values: "nan"
    y.expect: "9"
    variant: portable
    workarounds: [~, "off"]
  - name: widened sign
    suite: nightly
    op: arg_max
    x.values: "1,5,2"
    y.expect: "1"
    variant: cpu
    workarounds: [~, "off"]
  - name: negated if negative
    suite: nightly
    op: div
    dtype: s32
    a.values: -7
    b.values: 2
    y.expect: -3
    variant: portable
    workarounds: ["on", "off"]
  - name: saturated product
    suite: nightly
    op: mul
    overflow: saturate
    dtype: s64
    a.values: "-4294967296,4294967296"
    b.values: "0,2147483648"
    y.expect: "0,9223372036854775807"
    variant: portable
    workarounds: [~, "off"]
  - name: clamp by scalars
    suite: nightly
    op: quantize
    shape: 64
    y.scale: 0.1
    variant: cpu
    workarounds: [~, "off"]
  - name: vector load
    suite: nightly
    op: copy
    shape: 64
    variant: cpu
    workarounds: [~, "off"]
  # One work-item takes all the runs of two elements, with several turns of a loop for each. The
  # batch is too short to be split, on any device.
  - name: long loop
    suite: nightly
    op: minmax
    shape: 1x1x30000x2
    x.layout: padded
    fill: sparse
    variant: cpu
  - name: long loop in a product
    suite: nightly
    op: mat_mul
    a.shape: 128x2000
    b.shape: 2000x5
    variant: cpu
    workarounds: [~, "off"]
  - name: vector mask
    suite: nightly
    op: magnitude_phase
    dtype: s16
    gx.values: "2"
    gy.values: "2"
    magnitude.expect: "3"
    variant: cpu
  - name: mixed sine
    suite: nightly
    op: sin
    x.values: "0.001,9000000"
    variant: cpu
    workarounds: [~, "off"]
  - name: tanh of infinity
    suite: nightly
    op: tanh
    x.values: "inf"
    variant: portable
    workarounds: [~, "off"]
  - name: inverted mask
    suite: nightly
    op: quantize_minmax
    shape: 1x1x2
    x.values: "0.25,0.5"
    range.values: "0,1"
    y.expect: "64,128"
    variant: cpu
