# What is particular to each unary operator. unary_real.yaml and unary_integer.yaml have the sweeps
# that they share with the activations.
format: 1
include: sets.yaml
sweeps:
  # The finite results are mpmath's, at 120 digits. The others are those of C's Annex F.
  - {op: abs, suite: smoke, x.values: "-2.5,3,-0,-inf,nan", y.expect: "2.5,3,0,inf,nan"}
  - {op: neg, suite: smoke, x.values: "-2.5,3,0,inf,nan", y.expect: "2.5,-3,-0,-inf,nan"}
  - {op: sign, suite: smoke, x.values: "-2.5,0,1e-30,-inf,nan", y.expect: "-1,0,1,-1,nan"}
  - {op: ceil, suite: smoke, x.values: "-1.5,1.2,8388607.5,-0.5,inf",
     y.expect: "-1,2,8.388608e+06,-0,inf"}
  - {op: floor, suite: smoke, x.values: "-1.5,1.8,-8388607.5,-0,nan",
     y.expect: "-2,1,-8.388608e+06,-0,nan"}
  - {op: round, suite: smoke, x.values: "0.5,1.5,2.5,-2.5,0.49999997,8388609,-0.5",
     y.expect: "0,2,2,-2,0,8.388609e+06,-0"}
  - {op: sqrt, suite: smoke, x.values: "4,2,3e38,-0,-1,inf",
     y.expect: "2,1.4142135,1.7320508e+19,-0,nan,inf"}
  - {op: rsqrt, suite: smoke, x.values: "4,2,3e38,0,-0,-1,inf",
     y.expect: "0.5,0.70710677,5.773503e-20,inf,-inf,nan,0"}
  - {op: reciprocal, suite: smoke, x.values: "-4,3,3e38,0,-0,-inf",
     y.expect: "-0.25,0.33333334,3.333333e-39,inf,-inf,-0"}
  - {op: exp, suite: smoke, x.values: "0,1,-1,88.7,89,-88,-103,-105,-inf",
     y.expect: "1,2.7182817,0.36787945,3.3259769e+38,inf,6.054601e-39,1e-45,0,0"}
  - {op: log, suite: smoke, x.values: "1,10,1.0000001,2e-38,0,-1,inf",
     y.expect: "0,2.3025851,1.1920928e-07,-86.805084,-inf,nan,inf"}
  - {op: sin, suite: smoke, x.values: "1,-3.1415927,1e10,3e38,-0,inf",
     y.expect: "0.84147096,8.742278e-08,-0.48750603,0.8749049,-0,nan"}
  - {op: cos, suite: smoke, x.values: "0,1,1.5707964,1e10,3e38,inf",
     y.expect: "1,0.5403023,-4.371139e-08,0.87311965,-0.48429477,nan"}
  - {op: tan, suite: smoke, x.values: "1,-1.5707964,1e10,3e38,-0,inf",
     y.expect: "1.5574077,2.2877332e+07,-0.5583496,-1.8065544,-0,nan"}
  - {op: asin, suite: smoke, x.values: "0.5,-1,1e-20,1.0000001",
     y.expect: "0.5235988,-1.5707964,1e-20,nan"}
  - {op: acos, suite: smoke, x.values: "0.5,-1,1,0.99999994,-1.0000001",
     y.expect: "1.0471976,3.1415927,0,0.00034526698,nan"}
  - {op: atan, suite: smoke, x.values: "1,-10,1e-20,inf",
     y.expect: "0.7853982,-1.4711276,1e-20,1.5707964"}
  - {op: sinh, suite: smoke, x.values: "1,1e-20,-89,90,-inf",
     y.expect: "1.1752012,1e-20,-2.2448064e+38,inf,-inf"}
  - {op: cosh, suite: smoke, x.values: "0,1,-89,90,-inf",
     y.expect: "1,1.5430807,2.2448064e+38,inf,inf"}
  - {op: asinh, suite: smoke, x.values: "1,1e-20,-3e38,-inf",
     y.expect: "0.8813736,1e-20,-89.28999,-inf"}
  - {op: acosh, suite: smoke, x.values: "1,1.0000001,2,3e38,0.99999994,-1e10",
     y.expect: "0,0.00048828125,1.316958,89.28999,nan,nan"}
  - {op: atanh, suite: smoke, x.values: "0.5,1e-20,-0.99999994,1,-1,2",
     y.expect: "0.54930615,1e-20,-8.66434,inf,-inf,nan"}
  - {op: erf, suite: smoke, x.values: "0.5,-2,1e-20,10,-inf",
     y.expect: "0.5204999,-0.9953223,1.1283791e-20,1,-1"}

  - name: whole numbers and the ties between them
    op: [ceil, floor, round]
    x.values: "-2.5,-1.5,-1,-0.50000006,-0.5,-0.49999997,0.49999997,0.5,0.50000006,1,1.5,2.5,\
      4194303.5,4194304.5,-4194305.5,8388606.5,8388607.5,8388609,-8388609,16777215,2147483648,\
      -2147483904,4294967296,1e19"
    variant: [~, portable]
  - name: beside multiples of a quarter turn
    op: [sin, cos, tan]
    x.values: "1.5707963,1.5707964,3.1415925,3.1415927,4.712389,6.2831855,252.89821,355,-710,52174,\
      104348,8388608,21999384576,0x1.f37c8ap95,-0x1.47d0fep34,3.4028235e38"
    variant: [~, portable]

  - {op: not, suite: smoke, dtype: bool, x.values: "0,1", y.expect: "1,0"}
  - {op: not, suite: smoke, dtype: u8, x.values: "0,1,128,255", y.expect: "255,0,0,0"}
  - {op: is_nan, suite: smoke, x.values: "nan,0xff800001,inf,-inf,0,3e38", y.expect: "1,1,0,0,0,0"}
  - name: each infinity
    op: is_inf
    suite: smoke
    x.values: "-inf,inf,nan,0,3.4028235e38"
    zip:
      detect_negative: [1, 1, 0, 0]
      detect_positive: [1, 0, 1, 0]
      y.expect: ["1,1,0,0,0", "1,0,0,0,0", "0,1,0,0,0", "0,0,0,0,0"]
  - name: every truth value
    op: not
    dtype: [bool, u8]
    y.dtype: [bool, u8]
    shape: [3, 4x64, 4099]
    fill: [exhaustive, edges]
    layout: [dense, strided]
    inplace: [~, x]
    variant: [~, portable]
  - name: predicates of every value of 16 bits
    op: [is_nan, is_inf]
    dtype: [f16, bf16]
    y.dtype: [bool, u8]
    shape: 65536
    fill: exhaustive
  - name: one infinity among every value of 16 bits
    op: is_inf
    dtype: [f16, bf16]
    zip: {detect_negative: [1, 0, 0], detect_positive: [0, 1, 0]}
    shape: 65536
    fill: exhaustive
  - name: predicates on each layout
    op: [is_nan, is_inf]
    dtype: [f32, f16]
    shape: [scalar, 0x5, 3, 4x64, 3x5x71]
    layout: $layouts
    fill: edges
  - name: predicates in windows
    op: is_nan
    shape: 3x5x70
    window: $windows
    fill: edges
  - {name: truth values in vectors, suite: nightly, op: not, dtype: [bool, u8], y.dtype: [bool, u8],
     shape: [3, 4x64, 4099], fill: [exhaustive, edges], layout: [dense, strided], inplace: [~, x],
     variant: [cpu, gpu]}
  - name: predicates in every variant
    suite: nightly
    op: [is_nan, is_inf]
    dtype: $floats
    y.dtype: [bool, u8]
    shape: [3x1025, 65536]
    layout: [dense, padded, transposed]
    fill: [edges, exhaustive]
    variant: all

  - name: refused types
    suite: smoke
    refuse: invalid
    shape: 3
    op: [exp, ceil, not, is_nan]
    dtype: s32
  - {op: [abs, sqrt, is_inf], refuse: invalid, shape: 3, dtype: bool}
  - {op: not, refuse: invalid, shape: 3, dtype: [f32, qu8]}
  - {op: [exp, is_nan], refuse: invalid, shape: 3, y.dtype: [f16, qu8]}
  - {op: [abs, is_nan], refuse: invalid, shape: 2x3, y.shape: [3, 3x2]}
  - {op: is_nan, refuse: invalid, shape: 4, inplace: x}
  - {op: is_inf, refuse: invalid, shape: 3, detect_negative: 2}
  - {op: is_inf, refuse: invalid, shape: 3, detect_positive: -1}
