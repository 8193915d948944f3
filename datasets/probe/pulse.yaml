# The least that a device can be asked. A device has a pulse if any of these passes. The runner takes
# it after a failure, to see that the worker is still sound, and after a long run of failures, to see
# that the device is.
format: 1
op: [copy, greater, minmax]
sweeps:
  - {shape: 1x1x1x64, variant: portable, seed: 0}
