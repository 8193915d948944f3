# Why some mutants of our kernels survive the precommit suite. docs/mutation.md has the format.
format: 1
survivors:
  # Holes: these are wrong, and no case shows it.
  - file: kernels/common/access.cl
    changes: ["p[i <= count ?", "i * step : 1]", "column <= (end); column +="]
    reason: &stray >-
      It reads past the row and drops what it read, which only a simulator sees. Oclgrind kills it.
  - file: kernels/shift.cl
    changes: ["column + i, 0)", "lead ? 1 * WIDTH", "lead ? 2 / WIDTH"]
    reason: *stray
  - file: kernels/common/place.cl
    changes: ["start[i] = twinop_narrow("]
    reason: &huge A hole. It is wrong only past 2^31 elements, and no case is so large.
  - file: kernels/engines/row.cl
    changes: ["(int)(share.tail - first)"]
    reason: *huge
  - file: kernels/shift.cl
    changes: ["(int)(begin - tile)", "(int)(end - tile)"]
    reason: *huge
  - file: kernels/engines/row.cl
    changes: ["split && stage < 0 ?", "if (split || stage == 0"]
    reason: >-
      A race among the parts of a split row, which shows only if one part ends before another
      starts. A GPU runs them all at once.
  - file: kernels/mean_stddev_norm.cl
    changes: ["GREATER(variance, 1.0f)"]
    reason: >-
      A hole. The scaled variance is below 1 only in a row of over 16,000 elements that is constant
      but for a few ULP, and no fill makes one.

  # Undefined, but harmless as compiled.
  - file: kernels/common/place.cl
    changes: ["i <= WALK_OPERANDS"]
    reason: &registers >-
      It goes one past a private array in an unrolled loop, and the compiler drops that turn.
  - {file: kernels/common/types.cl, changes: ["i <= WIDTH"], reason: *registers}
  - {file: kernels/engines/fold.cl, changes: ["i <= half_way"], reason: *registers}
  - {file: kernels/shift.cl, changes: ["turn <= UNROLL"], reason: *registers}
  - {file: kernels/engines/row.cl, changes: ["side <= 2"], reason: *registers}
  - file: kernels/engines/fold.cl
    changes: ["CLK_LOCAL_MEM_FENCE & CLK_GLOBAL_MEM_FENCE"]
    reason: The barrier stays, and this driver orders all memory at any barrier.

  # Only slower.
  - file: kernels/common/access.cl
    changes: ["(uintptr_t)(p) * sizeof", "))) == 1)", "CAN_LOAD(type, p) false", "((stride) == 0 &&"]
    reason: &gathered Only slower. Elements that could go as whole vectors go one by one.
  - file: kernels/engines/elementwise.cl
    changes: ["&&(1 == 0 ||", "STRIDE(name) == 0 && IN_VECTORS", "if (false SOURCES", "end & WIDTH"]
    reason: *gathered
  - {file: kernels/engines/row.cl, changes: ["begin) & WIDTH)"], reason: *gathered}
  - file: kernels/shift.cl
    changes: ["(uintptr_t)(p) * sizeof", "start[Y_NUMBER] - walk.begin", "x_stride == 0",
              "IN_VECTORS(T, to, pitch)"]
    reason: *gathered
  - file: kernels/common/place.cl
    changes: ["GROUP != 1 ?", "GROUP == 0 ?", "walk->parts == 0 ?"]
    reason: Only slower. Without this shortcut every element is still visited once.
  - file: kernels/engines/row.cl
    changes: ["if (true)", "if (pass < 0)", "if (pass >= 0)", "if (pass > 1)", "y - start[Y_NUMBER]",
              "PREFETCH(y - first)", "PREFETCH(x - first", "first - (share.end", "share.end + share.begin"]
    reason: &prefetch Only slower. It changes what is prefetched.
  - file: kernels/engines/elementwise.cl
    changes: ["AHEAD_BYTES 2047", "PREFETCH(name - column", "column - AHEAD_BYTES", "AHEAD_BYTES * sizeof"]
    reason: *prefetch
  - file: kernels/engines/fold.cl
    changes: ["place.lanes < WARP)", "if (true) {", "place.lane <= FAN"]
    reason: Only slower. More lanes fold what they then do not use, or fold it the longer way.
  - file: kernels/engines/row.cl
    changes: ["(count) == 0 ?"]
    reason: Only slower. The vector is tested twice.
  - file: kernels/engines/row.cl
    changes: ["pass <= PASSES"]
    reason: Only slower. One more pass concludes what the last one did.
  - file: kernels/common/place.cl
    changes: ["if (false)", "axis > (int)walk->rank"]
    reason: Only slower. It goes on through axes whose strides are 0.
  - file: kernels/shift.cl
    changes: ["if (true)", "column <= wanted.end", "wanted.end || !IS_WHOLE"]
    reason: Only slower. It fetches a vector that is not wanted, or that it has already.
  - file: kernels/shift.cl
    changes: ["left >= 0"]
    reason: Only slower. The tile before a part is written twice, with the same values.

  # As right as the original.
  - file: kernels/common/access.cl
    changes: ["GATHERED 1"]
    reason: &tuning Another value of this constant is as right.
  - {file: kernels/common/divide.cl, changes: ["- 0.25f)", ">> 30)", "249"], reason: *tuning}
  - file: kernels/engines/fold.cl
    changes: ["BLOCK 31", "turns = 1", "--tally->turns", "(BLOCK * UNROLL)", "FAN 15"]
    reason: The terms are added in other groups, which keep to the bound too.
  - {file: kernels/engines/row.cl, changes: ["(INT_MAX - 1)"], reason: *tuning}
  - {file: kernels/magnitude_phase.cl, changes: ["- 0.25f", "0x1p-41f"], reason: *tuning}
  - {file: kernels/mean_stddev_norm.cl, changes: ["2 * 126", "127 + 29"], reason: *tuning}
  - {file: kernels/quantize_minmax.cl, changes: ["0.25f"], reason: *tuning}
  - {file: kernels/shift.cl, changes: ["1 << 29"], reason: *tuning}
  - file: kernels/common/types.cl
    changes: ["0x7fbfffff"]
    reason: It is another NaN.
  - file: kernels/magnitude_phase.cl
    changes: ["twinop_narrow(sum * s + 0.11562258f)"]
    reason: This term is small, so its rounding stays within the 0.001 steps that the phase is allowed.
  - file: kernels/engines/fold.cl
    changes: ["terms[1]", "[GROUP * WARP]"]
    reason: &size An array may be longer than it need be, and C ignores the length of a parameter.
  - {file: kernels/engines/row.cl, changes: ["(HELD * WIDTH)"], reason: *size}
  - {file: kernels/mean_stddev_norm.cl, changes: ["floats pair[1]"], reason: *size}
  - {file: kernels/minmax.cl, changes: ["floats pair[1]"], reason: *size}
  - file: kernels/common/access.cl
    changes: ["(void)1"]
    reason: &unused This value is never used.
  - {file: kernels/comparison.cl, changes: ["? 1 : 0x80808080"], reason: *unused}
  - {file: kernels/engines/elementwise.cl, changes: ["apply(1 ", "? 1 : *name"], reason: *unused}
  - file: kernels/engines/row.cl
    changes: ["float first = 1", "float2 pair = 1", "result_stride, 1, 1", "place.idle ? 1"]
    reason: *unused
  - {file: kernels/shift.cl, changes: ["[UNROLL] = {1}", "place.idle ? 1"], reason: *unused}
  - file: kernels/engines/fold.cl
    changes: ["lost : (running)1"]
    reason: It is added to a total that is not finite.
  - file: kernels/common/access.cl
    changes: ["i <= (most)"]
    reason: &edge Where the two sides are equal, both ways give the same result.
  - {file: kernels/common/divide.cl, changes: ["<= FLT_MIN", "fabs(top) <= fabs"], reason: *edge}
  - {file: kernels/common/place.cl, changes: ["axis <= WALK_AXES"], reason: *edge}
  - {file: kernels/common/vector.cl, changes: ["(a) <= (b)", "(a) >= (b)"], reason: *edge}
  - {file: kernels/engines/elementwise.cl, changes: ["first <= tail"], reason: *edge}
  - {file: kernels/engines/row.cl, changes: ["pass <= stage", "begin <= end"], reason: *edge}
  - file: kernels/comparison.cl
    changes: ["-1 <= 0", "-1 < 1"]
    reason: The value is -1 or 255.
  - file: kernels/engines/row.cl
    changes: ["walk.length > 1"]
    reason: The mean of one element is exact from any origin.
  - file: kernels/engines/row.cl
    changes: ["stage > 1 ?", "leads && place.part != 0", "leads && place.part == 1"]
    reason: Every part finds the same first element, which is not overwritten before the last stage.
