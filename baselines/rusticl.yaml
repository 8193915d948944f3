# Rusticl 22.3 on llvmpipe. The reproducers are in docs/reproducers.
format: 1
device: {platform: rusticl, name: llvmpipe}
known:
  - reason: convert_int_sat_rte(NAN) is INT_MIN (nan_to_int.c)
    symptom: wrong values in y
    case: quantize y.zero=9 x.values=nan y.expect=9 variant=portable workarounds=off

  - reason: mad_sat of a negative long and 0 is the least long (saturated_product.c)
    symptom: wrong values in y
    case: >-
      mul overflow=saturate dtype=s64 a.values=-4294967296,4294967296 b.values=0,2147483648
      y.expect=0,9223372036854775807 variant=portable workarounds=off

  - reason: a negative int is not below 0 as a long (widened_sign.c)
    symptom: wrong values in y
    case: arg_max x.values=1,5,2 y.expect=1 variant=cpu workarounds=off

  - reason: a work-item leaves its loops after 65,535 turns in all (long_loop.c)
    symptom: [wrong values in *, unwritten elements in *]
    variant: cpu
    case:
      - minmax shape=1x1x30000x2 x.layout=padded fill=sparse variant=cpu
      - mat_mul a.shape=128x2000 b.shape=2000x5 variant=cpu workarounds=off
      - minmax shape=3x1x70001x2 layout=padded variant=all
      - minmax shape=3x1x70001x2 layout=padded fill=sparse variant=all
      - minmax shape=1x300x300x3 layout=padded variant=all
      - minmax shape=1x300x300x3 layout=padded fill=sparse variant=all
      - quantize_minmax shape=3x1x70001x2 layout=padded variant=all
      - quantize_minmax shape=3x1x70001x2 layout=padded fill=sparse variant=all
      - quantize_minmax shape=1x300x300x3 layout=padded variant=all
      - quantize_minmax shape=1x300x300x3 layout=padded fill=sparse variant=all

  - reason: a work-item leaves its loops after 65,535 turns in all (long_loop.c)
    symptom: unwritten elements in y
    variant: [portable, cpu]
    case:
      - shift by=1 dtype=u8 shape=4194319 inplace=x variant=all
      - shift by=1 dtype=f32 shape=4194319 inplace=x variant=all
