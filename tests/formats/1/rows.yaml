format: 1
op: copy
sweeps: [{shape: 1..7}, {shape: 8, variant: cpu, knobs: "tile:64"}]
