# What the reduction family's operators mean, in values from arithmetic and NumPy, and what they refuse.
format: 1
include: sets.yaml
sets:
  reductions: [reduce_sum, reduce_mean, reduce_min, reduce_max, reduce_prod, reduce_l1, reduce_l2,
               reduce_sum_square, reduce_log_sum_exp]
  args: [arg_min, arg_max]
sweeps:
  - name: defining values
    suite: smoke
    op: reduce_sum
    shape: 2x3
    x.values: "1,-2,2,6,3,-2"
    zip:
      axes: [[], [0], [1], [-1], [1, 0], []]
      noop_with_empty_axes: [0, 0, 0, 1, 1, 1]
      keepdims: [1, 1, 1, 0, 0, 0]
      y.shape: [1x1, 1x3, 2x1, 2, scalar, 2x3]
      y.expect: ["8", "7,1,0", "1,7", "1,7", "8", "1,-2,2,6,3,-2"]
  - {suite: smoke, op: reduce_mean, shape: 2x3,
     x.values: "1,-2,2,6,3,-2", axes: "1", y.expect: "0.33333334,2.3333333"}
  - {suite: smoke, op: reduce_min, shape: 2x3, x.values: "1,-2,2,6,3,-1", axes: "1", y.expect: "-2,-1"}
  - {suite: smoke, op: reduce_max, shape: 2x3, x.values: "1,-2,2,6,3,-2", axes: "1", y.expect: "2,6"}
  - {suite: smoke, op: reduce_prod, shape: 2x3, x.values: "1,-2,2,6,3,-2", axes: "1", y.expect: "-4,-36"}
  - {suite: smoke, op: reduce_l1, shape: 2x3, x.values: "1,-2,2,6,3,-2", axes: "1", y.expect: "5,11"}
  - {suite: smoke, op: reduce_l2, shape: 2x3, x.values: "1,-2,2,6,3,-2", axes: "1", y.expect: "3,7"}
  - {suite: smoke, op: reduce_sum_square, shape: 2x3, x.values: "1,-2,2,6,3,-2", axes: "1",
     y.expect: "9,49"}
  - {suite: smoke, op: reduce_log_sum_exp, shape: 2x3, x.values: "1,2,3,0,0,0", axes: "1",
     y.expect: "3.407606,1.0986123"}
  - name: defining values
    suite: smoke
    op: arg_max
    zip:
      x.values: ["1,5,5,2", "1,5,5,2", "1,nan,inf,nan", "1,nan,inf,nan", "-0,0,-1", "-inf,-inf"]
      select_last_index: [0, 1, 0, 1, 0, 0]
      y.expect: ["1", "2", "1", "3", "0", "0"]
  - name: defining values
    suite: smoke
    op: arg_min
    zip:
      x.values: ["3,1,1,2", "3,1,1,2", "1,-inf,nan,nan", "-0,0,1", "inf,inf"]
      select_last_index: [0, 1, 0, 1, 1]
      y.expect: ["1", "2", "2", "1", "1"]
  - name: defining values
    suite: smoke
    op: cum_sum
    x.values: "1,2,3,4"
    zip:
      exclusive: [0, 1, 0, 1]
      reverse: [0, 0, 1, 1]
      y.expect: ["1,3,6,10", "0,1,3,6", "10,9,7,4", "9,7,4,0"]
  - name: defining values
    suite: smoke
    op: top_k
    k: 3
    zip:
      x.values: ["2,7,1,7,5", "2,7,1,2,2", "1,nan,inf,nan", "1,nan,inf,nan", "-0,-1,0,-0"]
      largest: [1, 0, 1, 0, 1]
      y.expect: ["7,7,5", "1,2,2", "nan,nan,inf", "1,inf,nan", "-0,0,-0"]
      indices.expect: ["1,3,4", "2,0,3", "1,3,2", "0,2,1", "0,2,3"]

  - {name: no terms, op: [reduce_sum, reduce_l1, reduce_l2, reduce_sum_square], shape: 0, y.expect: "0",
     dtype: [f32, s32]}
  - {name: no terms, op: reduce_prod, shape: 0, dtype: [f32, s32], y.expect: "1"}
  - {name: no terms, op: reduce_mean, shape: 0, zip: {dtype: [f32, s32], y.expect: ["nan", "0"]}}
  - {name: no terms, op: reduce_log_sum_exp, shape: 0, y.expect: "-inf"}
  - {name: no terms, op: reduce_max, shape: 0,
     zip: {dtype: [f32, s32, u32], y.expect: ["-inf", "-2147483648", "0"]}}
  - {name: no terms, op: reduce_min, shape: 0,
     zip: {dtype: [f32, s32, u32], y.expect: ["inf", "2147483647", "4294967295"]}}
  - {name: no terms, op: reduce_min, shape: 0, dtype: bool, y.expect: "true", variant: portable}
  - {name: no terms, op: reduce_max, shape: 0, dtype: bool, y.expect: "false", variant: portable}
  - {name: a NaN goes on, op: $reductions, x.values: ["nan,1,2", "1,inf,nan", "0,nan,-inf"],
     y.expect: "nan"}
  - name: zeros keep their signs, and -0 is the lesser
    op: reduce_min
    zip: {x.values: ["0,1", "-0,1", "0,-0", "-0,0"], y.expect: ["0", "-0", "-0", "-0"]}
  - name: zeros keep their signs, and -0 is the lesser
    op: reduce_max
    zip: {x.values: ["0,-1", "-0,-1", "0,-0", "-0,0"], y.expect: ["0", "-0", "0", "0"]}
  - {name: no axes still take the magnitude, op: [reduce_l1, reduce_l2], noop_with_empty_axes: 1,
     x.values: "-3,4", y.expect: "3,4"}
  - name: infinities
    op: reduce_sum
    zip: {x.values: ["1,inf", "inf,-inf", "3e38,3e38"], y.expect: ["inf", "nan", "inf"]}
  - name: huge arguments and infinities
    op: reduce_log_sum_exp
    zip:
      x.values: ["10000,10000", "-10000,-10000", "10000,-10000", "-inf,-inf", "-inf,3,-inf",
                 "inf,inf,1", "-inf,inf", "3e38,-3e38", "89,89"]
      y.expect: ["10000.693", "-9999.307", "10000", "-inf", "3", "inf", "inf", "3e38", "89.693146"]
  - name: squares that f32 lacks
    op: reduce_l2
    needs: strict
    zip:
      x.values: ["3e30,4e30", "3e-30,-4e-30", "3e38,1e-30", "3e38,3e38", "1e-30,-inf", "0,0"]
      y.expect: ["5e30", "5e-30", "3e38", "inf", "inf", "0"]
  - name: partial products that f32 lacks
    op: reduce_prod
    needs: strict
    zip:
      x.values: ["0x1p100,0x1p100,0x1p-100,0x3p-100", "0x1p-100,0x1p-100,0x1p120", "3e38,3e38,0",
                 "1e-30,1e-30,-inf", "0,inf", "-1e30,1e30", "1e-30,1e-30"]
      y.expect: ["3", "0x1p-80", "0", "-inf", "nan", "-inf", "0"]
  - name: products at the ends of f32
    op: reduce_prod
    needs: strict
    zip:
      x.values: ["0x1.fp64,0x1p63", "0x1p64,0x1p64", "0x1.8p-75,0x1p-75", "0x1.fp-76,0x1p-75"]
      y.expect: ["0x1.fp127", "inf", "0x1p-149", "0"]

  - {name: integers wrap, op: reduce_sum, dtype: s32, x.values: "2147483647,1", y.expect: "-2147483648"}
  - {name: integers wrap, op: reduce_prod, dtype: s32, x.values: "65536,65537", y.expect: "65536"}
  - {name: integers wrap, op: reduce_l1, dtype: s32, x.values: "-2147483648,-1", y.expect: "-2147483647"}
  - name: the mean of integers truncates, and its sum has 64 bits
    op: reduce_mean
    zip:
      dtype: [s32, s32, u32]
      x.values: ["-3,-4", "2147483647,2147483646", "4294967295,4294967295"]
      y.expect: ["-3", "2147483646", "4294967295"]
  - name: the root of integers truncates
    op: reduce_l2
    zip:
      dtype: [s32, s32, u32, s32]
      x.values: ["2,-2", "60000,-80000", "4294967295", "1073741824,46340"]
      y.expect: ["2", "100000", "4294967295", "1073741824"]
  - name: a quantized sum saturates, unless y has room
    op: reduce_sum
    dtype: qu8
    x.values: "210,110,14"
    x.scale: 0.5
    x.zero: 10
    zip: {y.scale: [~, 2], y.zero: [~, 1], y.expect: ["255", "77"]}
  - name: y takes the greatest of the scales that are reduced
    op: reduce_sum
    dtype: qu8
    x.values: "4,7,9"
    x.axis: 0
    x.scale: "1,2,0.5"
    x.zero: "0,5,1"
    y.expect: "11"

  - name: refused attributes
    suite: smoke
    op: reduce_sum
    refuse: invalid
    zip:
      shape: [2x3, 2x3, 2x3, scalar, 2x3, 2x3]
      axes: [[2], [-3], [1, -1], [0], [], []]
      keepdims: [1, 1, 1, 1, 2, 1]
      noop_with_empty_axes: [0, 0, 0, 0, 0, -1]
  - name: refused tensors
    op: [$reductions, $args]
    refuse: invalid
    shape: 2x3
    zip: {y.dtype: [f16, ~, ~], y.shape: [~, 2x3, ~], inplace: [~, ~, x]}
  - {name: refused types, op: [reduce_sum, reduce_prod, $args, cum_sum, top_k], refuse: invalid,
     shape: 3, dtype: bool}
  - {name: refused types, op: reduce_log_sum_exp, refuse: invalid, shape: 3, dtype: s32}
  - name: refused axes
    op: [$args, cum_sum, top_k]
    refuse: invalid
    zip: {shape: [2x3, 2x3, scalar], axis: [2, -3, 0]}
  - name: refused attributes
    op: $args
    refuse: invalid
    zip: {shape: [0x3, 0x0, 3, 3], keepdims: [1, 1, 2, 1], select_last_index: [0, 0, 0, 2]}
  - name: refused attributes and windows
    op: cum_sum
    refuse: invalid
    shape: 4x3
    zip: {exclusive: [2, 0, 0], reverse: [0, -1, 0], window: [~, ~, "1:4,0:3"]}
  - name: refused attributes and windows
    op: top_k
    refuse: invalid
    shape: 4x3
    zip:
      k: [4, -1, 2, 2, 2, 2]
      largest: [1, 1, 2, 1, 1, 1]
      sorted: [1, 1, 1, 2, 1, 1]
      window: [~, ~, ~, ~, "0:4,0:1", ~]
      indices.dtype: [~, ~, ~, ~, ~, s32]
  - name: top_k moves elements, and so cannot change their scale
    op: top_k
    refuse: invalid
    dtype: qu8
    shape: 4x3
    zip: {x.axis: [1, ~], x.scale: [$scales_3, "0.5"], y.scale: [~, 2]}
