# Oclgrind 21.10. The reproducers are in docs/reproducers. No entry excuses a race or stray access.
format: 1
device: Oclgrind
known:
  - reason: convert_int_sat_rte(NAN) is INT_MIN (nan_to_int.c)
    symptom: wrong values in y
    case: quantize y.zero=9 x.values=nan y.expect=9 variant=portable workarounds=off

  - reason: mad_sat of long lets a product wrap (saturated_product.c)
    symptom: wrong values in y
    case: >-
      mul overflow=saturate dtype=s64 a.values=-4294967296,4294967296 b.values=0,2147483648
      y.expect=0,9223372036854775807 variant=portable workarounds=off

  - reason: llvm.abs is missing (negated_if_negative.c)
    status: error
    case: div dtype=s32 a.values=-7 b.values=2 y.expect=-3 variant=portable workarounds=off

  # A wrong byte may be the poison by chance, and then counts as unwritten.
  - reason: clamp reads scalar limits as vectors (clamp_by_scalars.c)
    symptom: [wrong values in y, unwritten elements in y]
    case: quantize shape=64 y.scale=0.1 variant=cpu workarounds=off

  # These two strike most values, but not all: a small case may be an xpass.
  - reason: a true comparison of vectors counts as 255 (vector_mask.c)
    symptom: [wrong values in magnitude, unwritten elements in magnitude]
    variant: [cpu, gpu]
    pattern: magnitude_phase dtype=s16 norm=l2 magnitude=auto
    where: gx.size > 0

  - reason: the complement of a false comparison of vectors is 1 (inverted_mask.c)
    symptom: [wrong values in y, unwritten elements in y]
    variant: [cpu, gpu]
    pattern: quantize_minmax
    where: x.size > 0
