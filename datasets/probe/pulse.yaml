# The least that a device can be asked. A device has a pulse if any of these passes, so they share
# no operator, type or variant. The runner takes it after a failure, to see that the worker is still
# sound, and after a long run of failures, to see that the device is.
format: 1
sweeps:
  - {op: copy, dtype: f32, shape: 64, variant: portable, seed: 0}
  - {op: greater, dtype: u8, shape: 64, seed: 0}
  - {op: shift, dtype: s16, shape: 64, variant: cpu, seed: 0}
