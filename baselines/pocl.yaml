# PoCL 3.1, 5.0 and 7.1 on the CPU. The reproducers are in docs/reproducers.
format: 1
device: Portable Computing Language
known:
  - reason: the compiler assumes that abs never gives 2^31 (abs_of_int_min.c)
    symptom: wrong values in magnitude
    case: >-
      magnitude_phase norm=l1 phase=none dtype=s32 gx.values=-2147483648 gy.values=-2147483648
      magnitude.expect=2147483647 variant=portable workarounds=off

  - reason: one large element of a vector spoils the sines of the small ones (mixed_sine.c)
    symptom: wrong values in y
    case: sin x.values=0.001,9000000 variant=cpu workarounds=off

  - reason: tanh stops one step short of 1 (tanh_of_infinity.c)
    symptom: wrong values in y
    case: tanh x.values=inf variant=portable workarounds=off
