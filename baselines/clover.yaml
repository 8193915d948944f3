# Clover 22.3 on llvmpipe, made to claim OpenCL 1.2, for twinop:drivers.yaml alone. The reproducers
# are in docs/reproducers.
format: 1
device: {platform: Clover, name: llvmpipe}
known:
  - reason: building vloadN aborts the process (vector_load.c)
    symptom: SIGABRT while building
    case:
      - copy shape=64 variant=cpu workarounds=off
      - quantize shape=64 y.scale=0.1 variant=cpu workarounds=off

  - reason: convert_int_sat_rte(NAN) is INT_MIN (nan_to_int.c)
    symptom: wrong values in y
    case: quantize y.zero=9 x.values=nan y.expect=9 variant=portable workarounds=off

  - reason: mad_sat of a negative long and 0 is the least long (saturated_product.c)
    symptom: wrong values in y
    case: >-
      mul overflow=saturate dtype=s64 a.values=-4294967296,4294967296 b.values=0,2147483648
      y.expect=0,9223372036854775807 variant=portable workarounds=off

  - reason: a work-item leaves its loops after 65,535 turns in all (long_loop.c)
    symptom: [wrong values in range, unwritten elements in range]
    case: minmax shape=1x1x30000x2 x.layout=padded fill=sparse variant=cpu

  - reason: its compiler dies of the cpu variant of the reduction and product engines; the cause is unknown
    symptom: SIG* while building
    case:
      - arg_max x.values=1,5,2 y.expect=1 variant=cpu
      - arg_max x.values=1,5,2 y.expect=1 variant=cpu workarounds=off
      - mat_mul a.shape=128x2000 b.shape=2000x5 variant=cpu
      - mat_mul a.shape=128x2000 b.shape=2000x5 variant=cpu workarounds=off
