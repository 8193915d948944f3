format: 1
sweeps: [{op: abs_diff, shape: 64x64}]
