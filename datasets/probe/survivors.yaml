# Why some mutants of our kernels survive the precommit suite. docs/mutation.md has the format.
# Those of prefetches, and `GROUP != 1`, are from a CPU; the others from an NVIDIA H200.
format: 1
survivors:
  # Holes: these are wrong, and no case that they met shows it.
  - file: kernels/common/access.cl
    changes: ["p[i <= count ?", "i * step : 1]", "column <= (end); column +="]
    reason: &stray It reads past the row and drops what it read, which only a simulator sees.
  - file: kernels/shift.cl
    changes: ["column + i, 0)", "lead ? 1 * WIDTH", "lead ? 2 / WIDTH"]
    reason: *stray
  - {file: kernels/common/place.cl, changes: ["place.row = 1"], reason: *stray}
  - file: kernels/common/place.cl
    changes: ["start[i] = twinop_narrow("]
    reason: &huge A hole. It is wrong only past 2^31 elements, and only nightly has such cases.
  - {file: kernels/engines/line.cl, changes: ["at.laps = twinop_narrow("], reason: *huge}
  - file: kernels/shift.cl
    changes: ["(int)(begin - tile)", "(int)(end - tile)"]
    reason: *huge
  - file: kernels/engines/row.cl
    changes: ["if (split || !stage"]
    reason: A race among lanes, which nearly all store the same value.
  - file: kernels/engines/moments.cl
    changes: ["GREATER(state->variance, 1.0f)"]
    reason: >-
      A hole. The scaled variance is below 1 only in a row of over 16,000 elements that is constant
      but for a few ULP, and no fill makes one.

  # Undefined, but harmless as compiled.
  - file: kernels/engines/fold.cl
    changes: ["CLK_LOCAL_MEM_FENCE & CLK_GLOBAL_MEM_FENCE"]
    reason: The barrier stays, and this driver orders all memory at any barrier.

  # Only slower.
  - file: kernels/common/access.cl
    changes: ["(uintptr_t)(p) * sizeof", "CAN_LOAD(type, p) false", "((stride) == 0 &&"]
    reason: &gathered It leaves the fast path. fast_paths.yaml kills it, unless --max-cases comes first.
  - file: kernels/engines/elementwise.cl
    changes: ["&&(1 == 0 ||", "STRIDE(name) == 0 && IN_VECTORS", "if (false SOURCES", "end & WIDTH"]
    reason: *gathered
  - {file: kernels/shift.cl, changes: ["start[Y_NUMBER] - walk.begin"], reason: *gathered}
  - file: kernels/common/place.cl
    changes: ["GROUP != 1 ?", "GROUP == 0 ?", "walk->parts == 0 ?"]
    reason: Only slower. Without this shortcut every element is still visited once.
  - file: kernels/engines/row_map.cl
    changes: ["PREFETCH(START(x) - first", "first - (share.end", "share.end + share.begin"]
    reason: &prefetch Only slower. It changes what is prefetched.
  - {file: kernels/transpose.cl, changes: ["PREFETCH(y - i"], reason: *prefetch}
  - {file: kernels/engines/row_tally.cl, changes: ["PREFETCH(y - first)"], reason: *prefetch}
  - file: kernels/engines/elementwise.cl
    changes: ["(uintptr_t)(name - column", ") - AHEAD"]
    reason: *prefetch
  - file: kernels/engines/fold.cl
    changes: ["place.lanes < WARP)"]
    reason: Only slower. One warp is folded the longer way.
  - file: kernels/engines/row.cl
    changes: ["share, false, START(x)"]
    reason: Only slower. The strides of a held row are read, though they are known.
  - file: kernels/engines/row_share.cl
    changes: ["(count) == 0 ?"]
    reason: Only slower. The vector is tested twice.
  - file: kernels/engines/row.cl
    changes: ["!place.idle || (!split"]
    reason: Only slower. Passes are folded that this stage does not use.
  - file: kernels/common/place.cl
    changes: ["if (false)", "axis > (int)walk->rank"]
    reason: Only slower. It goes on through axes whose strides are 0.
  - file: kernels/shift.cl
    changes: ["column <= wanted.end"]
    reason: Only slower. It fetches a vector that is not wanted.
  - file: kernels/shift.cl
    changes: ["left >= 0"]
    reason: Only slower. The tile before a part is written twice, with the same values.

  # As right as the original.
  - file: kernels/engines/line.cl
    changes: ["axis <= WALK_AXES"]
    reason: The walk's rank ends the loop first. The bound is there to unroll it.
  - file: kernels/common/divide.cl
    changes: ["- 0.25f)", ">> 30)", "249"]
    reason: &tuning Another value of this constant is as right.
  - {file: kernels/magnitude_phase.cl, changes: ["- 0.25f", "0x1p-41f"], reason: *tuning}
  - {file: kernels/engines/magnify.cl, changes: ["2 * 126", "127 + 29"], reason: *tuning}
  - {file: kernels/quantize_minmax.cl, changes: ["0.25f"], reason: *tuning}
  - {file: kernels/shift.cl, changes: ["1 << 29"], reason: *tuning}
  - file: kernels/magnitude_phase.cl
    changes: ["twinop_narrow(sum * s + 0.11562258f)"]
    reason: This term is small, so its rounding stays within the 0.001 steps that the phase is allowed.
  - file: kernels/engines/fold.cl
    changes: ["[GROUP * WARP]"]
    reason: &size An array may be longer than it need be.
  - {file: kernels/engines/row.cl, changes: ["(HELD * WIDTH)"], reason: *size}
  - file: kernels/comparison.cl
    changes: ["? 1 : 0x80808080"]
    reason: &unused This value is never used.
  - {file: kernels/shift.cl, changes: ["[UNROLL] = {1}"], reason: *unused}
  - file: kernels/common/access.cl
    changes: ["i <= (most)"]
    reason: &edge Where the two sides are equal, both ways give the same result.
  - {file: kernels/common/divide.cl, changes: ["fabs(top) <= fabs"], reason: *edge}
  - {file: kernels/common/place.cl, changes: ["axis <= WALK_AXES"], reason: *edge}
  - file: kernels/common/vector.cl
    changes: ["(a) <= (b)", "(a) >= (b)"]
    reason: It differs only between 0 and -0, and either is right there.
