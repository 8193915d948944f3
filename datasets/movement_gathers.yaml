# gather and gather_elements. The expected values are NumPy's, with 0 for an index out of range. The
# `edges` fill has such indices.
format: 1
op: [gather, gather_elements]
include: sets.yaml
sets:
  index_types: [s64, s32]
sweeps:
  - name: defining values of gather
    suite: smoke
    op: gather
    shape: 3x2
    x.values: "1,2,3,4,5,6"
    indices.dtype: $index_types
    zip:
      axis: [0, 1, 0, 0]
      indices.shape: [2x2, 3, scalar, 4]
      indices.values: ["0,1,-1,1", "1,-2,1", "2", "3,-4,-3,2147483647"]
      y.expect: ["1,2,3,4,5,6,3,4", "2,1,2,4,3,4,6,5,6", "5,6", "0,0,0,0,1,2,0,0"]
  - name: defining values of gather_elements
    suite: smoke
    op: gather_elements
    shape: 3x3
    x.values: "1,2,3,4,5,6,7,8,9"
    indices.dtype: $index_types
    indices.shape: 2x3
    zip:
      axis: [0, -1, 1]
      indices.values: ["1,2,0,2,0,0", "-1,0,0,1,-3,2", "3,-4,0,1,-2147483648,2"]
      y.expect: ["4,8,3,7,2,3", "3,1,1,5,4,6", "0,0,1,5,0,6"]
  - {name: an index is read in full, suite: smoke, x.values: "1,2,3", y.expect: "0,0,0,0,2",
     indices.values: "4294967296,-4294967295,9223372036854775807,-9223372036854775808,1"}

  - name: each axis and layout
    shape: 5x9x70
    axis: 0..2
    indices.dtype: $index_types
    layout: $layouts
    indices.fill: [uniform, edges]
    variant: all
  - {name: indices in a layout of their own, shape: 6x9x40, axis: [0, 2], indices.layout: $layouts,
     x.layout: [dense, transposed]}
  - {name: gathers of every type, dtype: $types, shape: 9x70, axis: [0, 1], fill: edges}
  - {name: gathers of every rank, shape: [$ranks_from_1, $empty], axis: [0, -1], variant: all}
  - {name: tails of gathers, shape: [$rows, $heights, 2x40001], axis: [0, 1], variant: all}
  - {name: rows of each size, op: gather, dtype: $sizes, shape: [7x3, 7x64, 7x301],
     indices.shape: 4x9,
     indices.fill: edges, variant: all}
  - {name: shapes of indices, op: gather, shape: 4x5x33, axis: 0..2, variant: all,
     indices.shape: [scalar, 1, 0, 40, 3x20, 2x1x2x3x1x2]}
  - {name: fewer and more elements than x, op: gather_elements, shape: 4x5x33, axis: 1,
     variant: all,
     indices.shape: [4x50x33, 2x3x20, 1x40x1, 4x0x33]}
  - {name: an empty axis has no index in range, shape: 3x0x20, axis: 1, indices.shape: 3x2x20,
     variant: all}
  - {name: windows of gathers, shape: 3x5x70, axis: 0..2, window: $windows, variant: all}
  - {name: out of range is the zero point, shape: 9x40, axis: [0, 1], indices.fill: edges,
     zip: {dtype: $zero_types, x.zero: $zeros}}
  - name: or that of each channel
    dtype: [qu8, qs16]
    shape: 37x37x37
    zip: {axis: [0, 0, 2, 2], x.axis: [1, 2, 0, 1]}
    x.scale: $scales_37
    x.zero: $zeros_37
    indices.fill: edges
    window: [~, "1:30,5:30,2:36"]
  - {name: scales follow their axis, op: gather, dtype: qs8, shape: 4x3, x.axis: 1,
     x.scale: $scales_3, x.zero: $zeros_3, indices.shape: [scalar, 5x6], indices.fill: edges}
  - {name: fewer elements have fewer scales, op: gather_elements, dtype: qs8, shape: 4x3, x.axis: 1,
     x.scale: $scales_3, x.zero: $zeros_3, indices.shape: 30x2, indices.fill: edges}
  - {name: valid gathers, shape: 6x9, axis: [0, 1], x.valid: ["1:5,2:8", "5:6,0:9"],
     indices.shape: 4x7, indices.valid: [~, "1:4,0:5"]}
  - {name: rows go as whole vectors, op: gather, shape: 9x512, indices.fill: edges, tails: "off",
     variant: [cpu, gpu]}

  - name: refused gathers
    suite: smoke
    refuse: invalid
    zip:
      shape: [scalar, 3x4, 3x4, 3x4, 3x4]
      axis: [0, 2, -3, 0, 0]
      indices.dtype: [~, ~, ~, u32, f32]
  - {name: too many axes, op: gather, refuse: invalid, shape: 2x2x2x2x2, indices.shape: 1x1x1x1x1}
  - {name: indices that x cannot serve, op: gather_elements, refuse: invalid, shape: 3x4,
     indices.shape: [3, 3x5, 3x4x1]}
  - {name: gathers across scales, refuse: invalid, dtype: qu8, shape: 3x2, x.axis: 0,
     x.scale: $scales_3}

  - name: every type, tail and layout
    suite: nightly
    dtype: $types
    shape: $rows
    axis: [0, 1]
    indices.dtype: $index_types
    layout: $layouts
    fill: [wide, edges]
    variant: all
    sample: 1000
  - {name: large gathers, suite: nightly, dtype: [u8, f32], shape: [1083x1921, 1000003x3],
     axis: [0, 1], variant: all}
