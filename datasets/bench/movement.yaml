# The movements, for `twinop bench`. It counts all of x as read, so these read nearly all of it.
format: 1
sweeps:
  - {op: transpose, dtype: [f32, f16], shape: [8192x8192, 8191x8193]}
  - {op: [concat, split], axis: 1, shape: 4096x8192}
  - {op: slice, starts: "1,1", ends: "-1,-1", shape: 8192x8192}
  - {op: pad, pads: "1,1,1,1", dtype: [f32, f16], shape: 8192x8192}
  - {op: tile, repeats: "2,2", shape: 4096x4096}
  - {op: expand, shape: 8192x1, y.shape: 8192x8192}
  - {op: [trilu, gather], shape: 8192x8192}
  - {op: gather_elements, axis: 1, shape: 4096x4096}
  - {op: [depth_to_space, space_to_depth], blocksize: 2, shape: 1x256x512x512}
