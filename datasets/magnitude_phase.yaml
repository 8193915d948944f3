format: 1
op: magnitude_phase
include: sets.yaml
sweeps:
  - name: defining values
    suite: smoke
    dtype: s16
    gx.values: "0,1,0,-1,0,1000,-32768"
    gy.values: "0,1,1,0,-1,-1,-32768"
    zip:
      - norm: [l2, l1]
        magnitude.expect: ["0,1,1,1,1,1000,32767", "0,2,1,1,1,1001,32767"]
      - angle: [signed, unsigned]
        phase.expect: ["0,32,64,128,192,0,160", "0,45,90,180,90,179,45"]
  - name: defining values of 32 bits
    suite: smoke
    dtype: s32
    gx.values: "60000,1073741824,-2147483648"
    gy.values: "80000,32768,-2147483648"
    zip:
      - norm: [l2, l1]
        magnitude.expect: ["100000,1073741824,2147483647", "140000,1073774592,2147483647"]
      - angle: [signed, unsigned]
        phase.expect: ["38,0,160", "53,0,45"]
  - name: first look
    suite: smoke
    dtype: [s16, s32]
    norm: [l2, l1]
    angle: [signed, unsigned]
    shape: [scalar, 27x133, 0x3]
    layout: [dense, padded]
    fill: edges

  - name: fills and outputs
    dtype: [s16, s32]
    norm: [l2, l1]
    angle: [signed, unsigned]
    zip: {magnitude: [auto, auto, none], phase: [auto, none, auto]}
    shape: 10x1001
    fill: [uniform, wide, edges, sparse]
    variant: all
  - name: every width
    dtype: s16
    shape: 2x1..130
    layout: padded
    fill: wide
    variant: all
  - name: tails
    dtype: [s16, s32]
    zip: {norm: [l2, l1], angle: [signed, unsigned], layout: [dense, padded]}
    shape: [$rows, $heights]
    fill: edges
    variant: all
  - name: ranks
    dtype: [s16, s32]
    shape: [$ranks, $empty, $primes]
    layout: $layouts
    fill: wide
    variant: all
  - name: between layouts
    shape: 2x3x5x40
    gx.layout: [dense, padded, transposed]
    gy.layout: [dense, offset, channels_last]
    magnitude.layout: [dense, padded, strided]
    phase.layout: [dense, offset, transposed]
    variant: all
  - name: windows
    zip: {magnitude: [auto, auto, none], phase: [auto, none, auto]}
    shape: 3x5x70
    layout: [dense, padded]
    window: $windows
    variant: all
  - name: valid regions
    shape: 5x20
    gx.valid: [~, "1:4,2:19"]
    gy.valid: ["2:5,0:11", "4:5,0:20"]
  - name: in place
    dtype: [s16, s32]
    shape: [3x17, 5x1025]
    layout: $layouts
    inplace: [gx, gy]
    fill: wide
    variant: all
  - {name: an image, shape: 1083x1921, layout: [dense, padded], fill: wide, variant: all}

  - name: refused
    suite: smoke
    refuse: invalid
    gx.shape: 2x3
    zip:
      dtype: [f32, u8, qs16, s16, s16, s16, s16, s16]
      gy.dtype: [~, ~, ~, s32, ~, ~, ~, ~]
      gy.shape: [2x3, 2x3, 2x3, 2x3, 3, 2x3, 2x3, 2x3]
      magnitude.dtype: [~, ~, ~, ~, ~, s32, ~, ~]
      phase.dtype: [~, ~, ~, ~, ~, ~, s16, ~]
      phase.shape: [~, ~, ~, ~, ~, ~, ~, 3x2]
  - {name: no output, refuse: invalid, shape: 2x3, magnitude: none, phase: none}
  - {name: phase over an input, refuse: invalid, shape: 2x3, magnitude: none, inplace: gx}

  - name: images
    suite: nightly
    dtype: [s16, s32]
    zip: {norm: [l2, l2, l1], angle: [signed, unsigned, signed], layout: [dense, padded, offset]}
    shape: $images
    fill: [uniform, edges]
    variant: all
  - name: every gx of 16 bits against 64 others
    suite: nightly
    dtype: s16
    angle: [signed, unsigned]
    shape: 64x65536
    gx.fill: exhaustive
    gy.fill: [exhaustive, wide]
    variant: all
