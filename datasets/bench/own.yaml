# What `twinop bench` times a user's own operator on, unless it has sweeps; see ../own/any.yaml.
format: 1
include: twinop:sets.yaml
sweeps:
  - {op: copy, dtype: [$floats, bool, $integers], shape: 4096x4096}
