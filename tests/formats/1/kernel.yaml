format: 1
op: scale
reference: {source: reference.c, each: scale, attributes: {factor: 3.0}}
tolerance: {ulp: 1, reason: one product}
kernel:
  source: kernel.cl
  options: -DT=${x.ctype}
  scratch: {tmp: "x.size * 4"}
  zero: [y]
  launches:
    - {entry: stage, args: [x, tmp, {local: 4}, {float: factor}], global: [x.size], local: [1]}
    - {entry: finish, args: [tmp, y, {int: x.size}], global: ["round_up(x.size, 8)"]}
  dtype: [f32]
  where: x.size > 0
sweeps:
  - {shape: [5, 2x8], factor: [3, -0.5]}
