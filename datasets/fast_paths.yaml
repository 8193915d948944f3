# A run that falls off a variant's fast path is still right, so no other case would notice. With
# `tails: off` it has no other path. Every row here is whole vectors, and starts aligned.
format: 1
sets:
  tuned: [cpu, gpu]
sweeps:
  - name: dense and broadcast operands go as whole vectors
    op: greater
    a.shape: 3x4096
    b.shape: [3x4096, 4096, 3x1]
    tails: "off"
    variant: $tuned
  - name: short, long and split rows go as whole vectors
    op: mean_stddev_norm
    shape: [5x64, 3x8192, 262144]
    tails: "off"
    variant: $tuned
  - name: a shift by any distance goes as whole vectors, away from the ends of its row
    op: shift
    by: [0, 3, 16]
    shape: 3x256
    window: "0:3,48:208"
    tails: "off"
    variant: $tuned
  - name: so does one whose output is aligned only where its window starts
    op: shift
    by: 2
    shape: 1x256
    y.layout: offset
    window: "0:1,51:211"
    seed: 1
    tails: "off"
    variant: $tuned
