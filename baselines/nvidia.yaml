# NVIDIA's driver 580. The reproducers are in docs/reproducers.
format: 1
device: NVIDIA
known:
  - reason: mad_sat of long lets a product wrap (saturated_product.c)
    symptom: wrong values in y
    case: >-
      mul overflow=saturate dtype=s64 a.values=-4294967296,4294967296 b.values=0,2147483648
      y.expect=0,9223372036854775807 variant=portable workarounds=off
