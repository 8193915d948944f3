# Format 1, with every key. Later releases must read this file as it is.
format: 1
device: {platform: portable computing, driver: "3.1"}
known:
  - reason: vstore_half rounds towards zero
    pattern: "* dtype=f16|bf16"
    status: fail
    symptom: wrong values in *
  - reason: group ids wrap at 16 bits
    pattern: [copy, shift inplace=x]
    where: x.shape[-1] > 65535
    variant: gpu
  - reason: >
      a race in
      the barrier
    flaky: true
    status: [fail, timeout]
    case:
      - mean_stddev_norm shape=3x1025 layout=padded
      - minmax shape=2x3x70 seed=4 gen=1
