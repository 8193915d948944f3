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
  - {file: kernels/move.cl, changes: ["line.high = (start"], reason: *stray}
  - file: kernels/common/place.cl
    changes: ["start[i] = twinop_narrow("]
    reason: &huge A hole. It is wrong only past 2^31 elements, and only nightly has such cases.
  - {file: kernels/engines/line.cl, changes: ["start[i] = twinop_narrow("], reason: *huge}
  - {file: kernels/engines/lines.cl, changes: ["spot.at[i] = twinop_narrow("], reason: *huge}
  - {file: kernels/move.cl, changes: ["next.laps = twinop_narrow("], reason: *huge}
  - {file: kernels/engines/resample.cl, changes: ["start[i] = twinop_narrow("], reason: *huge}
  - file: kernels/engines/resample.cl
    changes: ["place.idle ? 1"]
    reason: A race, in which idle lanes store the values that the first row's do.
  - file: kernels/top_k.cl
    changes: ["from_a = twinop_narrow("]
    reason: A hole. It is wrong only for a k past 2^31, which no case has.
  - file: kernels/product/strips.cl
    changes: ["tap->at[i] = twinop_narrow(", "places = twinop_narrow(", "taps = twinop_narrow("]
    reason: &long A hole. It is wrong only on an axis of over 2^31 elements, which no case of this kernel has.
  - {file: kernels/engines/neighbourhood.cl, changes: ["(int)(height - band.top)"], reason: *long}
  - {file: kernels/pool_rows.cl, changes: ["(int)(columns)"], reason: *long}
  - {file: kernels/product/operands.cl, changes: ["row <= p->rows"], reason: *stray}
  - {file: kernels/product/strips.cl, changes: ["meeting.end = (columns_within"], reason: *stray}
  - {file: kernels/product_tiles.cl, changes: ["column <= loaded.count"], reason: *stray}
  - file: kernels/shift.cl
    changes: ["(int)(begin - tile)", "(int)(end - tile)"]
    reason: *huge

  # Undefined, but harmless as compiled.
  - file: kernels/engines/fold.cl
    changes: ["CLK_LOCAL_MEM_FENCE & CLK_GLOBAL_MEM_FENCE"]
    reason: The barrier stays, and this driver orders all memory at any barrier.
  - file: kernels/engines/reduce.cl
    changes: ["sizeof(struct cell) * sizeof(uint4)"]
    reason: The extra stores read past an array, and the compiler seems to drop them.
  - file: kernels/common/pixels.cl
    changes: ["FOR_EACH(i, WIDTH * 2)", "FOR_EACH(i, WIDTH / 1)"]
    reason: &past It goes past the end of an array, onto nothing that is used later.
  - {file: kernels/resize_strips.cl, changes: ["FOR_EACH(i, TAPS + 1)", "FOR_EACH(i, TAPS - 0)"], reason: *past}
  - {file: kernels/product_blocks.cl, changes: ["k <= deep", "i <= parts_of", "i <= rows"], reason: *past}
  - {file: kernels/warp_tiles.cl, changes: ["REACH + 1 * CHUNK"], reason: *past}
  - file: kernels/engines/neighbourhood.cl
    changes: ["[READ_ROWS + 1]", "[READ_ROWS - 0]"]
    reason: It reads a pointer after the array, which is not 0, and so takes the way that is always right.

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
    changes: ["PREFETCH(START(x) - first"]
    reason: &prefetch Only slower. It changes what is prefetched.
  - {file: kernels/transpose.cl, changes: ["PREFETCH_TO_L2(y - i"], reason: *prefetch}
  - file: kernels/engines/elementwise.cl
    changes: ["(uintptr_t)(name - column", ") - AHEAD"]
    reason: *prefetch
  - file: kernels/engines/fold.cl
    changes: ["place.lanes < WARP)"]
    reason: Only slower. One warp is folded the longer way.
  - file: kernels/engines/row_share.cl
    changes: ["(count) == 0 ?"]
    reason: Only slower. The vector is tested twice.
  - file: kernels/engines/reduce.cl
    changes: ["cut.runs == 0"]
    reason: &division Only slower, by a division.
  - {file: kernels/engines/line.cl, changes: ["if (false)"], reason: *division}
  - file: kernels/engines/view.cl
    changes: ["(int)(walk->length - begin)"]
    reason: &overlap Only slower. A part goes on through later ones, and writes the same values.
  - {file: kernels/move.cl, changes: ["(int)(tail - head - begin)"], reason: *overlap}
  - {file: kernels/lrn.cl, changes: ["(int)(walk.length - begin)"], reason: *overlap}
  - file: kernels/move.cl
    changes: ["inside && line.border == BORDER_WRAP"]
    reason: Only slower. It goes element by element.
  - file: kernels/transpose.cl
    changes: ["row <= height", "column <= width"]
    reason: Only slower. The last square is turned twice.
  - file: kernels/common/place.cl
    changes: ["if (false)", "axis > (int)walk->rank"]
    reason: Only slower. It goes on through axes whose strides are 0.
  - file: kernels/shift.cl
    changes: ["column <= wanted.end"]
    reason: Only slower. It fetches a vector that is not wanted.
  - file: kernels/shift.cl
    changes: ["left >= 0"]
    reason: Only slower. The tile before a part is written twice, with the same values.

  - file: kernels/engines/resample.cl
    changes: ["bits), false)"]
    reason: Only slower. The store goes through the cache.
  - file: kernels/resize_strips.cl
    changes: ["if (true)", "first <= oldest", "first < next ||", "first >= next", "first - count",
              "count <= next"]
    reason: Only slower. Rows that are held are filtered again.
  - {file: kernels/engines/row_kept.cl, changes: ["TURNS_AHEAD 2"], reason: Only slower. Less is in flight.}
  - file: kernels/cum_sum.cl
    changes: ["all.reach * WIDTH", "(all.pitch - 1)) <= WIDTH"]
    reason: Only slower. Whole vectors go the way of cut ones.
  - file: kernels/resize_strips.cl
    changes: ["] - (int)last", "+ top;", "x -= top", "top / stride", "top * 1", "count < rows", "count >= rows",
              "rows / TAPS", "i = 1; i < count", "i <= count", "i > count", "x -= stride", "x += 1)", "corner - columns",
              "at[1] * column_stride", "/ column_stride", "at[0] * field_stride", "column_stride, field_stride",
              "entry - (rows", "(rows + 1)", "(rows - 0)", "/ ENTRY"]
    reason: *prefetch
  - file: kernels/histogram.cl
    changes: ["lanes = (GROUP)", "columns + 1", "columns - 0", "1) * (WIDTH", "WIDTH / UNROLL"]
    reason: &dealt Only slower. The work is dealt out less evenly.
  - {file: kernels/integral_image.cl, changes: ["BAND + 1)", "BAND - 0)", "1) * (STRETCHES", "STRETCHES / BAND"], reason: *dealt}
  - file: kernels/engines/window.cl
    changes: ["left >= 0"]
    reason: &idle Only slower. It takes a turn that changes nothing.
  - {file: kernels/integral_image.cl, changes: ["row <= bottom", "first <= walk.length"], reason: *idle}
  - {file: kernels/product_blocks.cl, changes: ["(int)((long)ROWS)", "p->rows + first_row", "depth <= p->depth"], reason: *idle}
  - {file: kernels/product_dots.cl, changes: ["; depth <= end"], reason: *idle}
  - {file: kernels/product_tiles.cl, changes: ["rest >= 0"], reason: *idle}
  - {file: kernels/product/strips.cl, changes: ["tries = (axis->taps)"], reason: *idle}
  - {file: kernels/warp_tiles.cl, changes: ["first <= end", "left + (BAND - 0)", "ceil(most)"], reason: *idle}
  - file: kernels/engines/neighbourhood.cl
    changes: ["column < 0 &&", "column <= last"]
    reason: &other Only slower. Some elements take another way, which is right for them too.
  - {file: kernels/engines/window.cl, changes: ["slide.gap == 0"], reason: *other}
  - {file: kernels/pool_tiles.cl, changes: ["sizeof(BITS(T)) == 0"], reason: *other}
  - {file: kernels/product/operands.cl, changes: ["TAILS || stride", "TAILS && 1"], reason: *other}
  - {file: kernels/product_dots.cl, changes: ["(UNROLL + 1)", "(UNROLL - 0)", "WIDTH < end"], reason: *other}
  - {file: kernels/warp_affine.cl, changes: ["WIDTH >= 1", "WIDTH > 0"], reason: *other}

  # As right as the original.
  - file: kernels/engines/line.cl
    changes: ["axis <= WALK_AXES"]
    reason: &unrolled Another test ends the loop first. The bound is there to unroll it.
  - {file: kernels/engines/fold.cl, changes: ["warp <= WARPS", "distance <= WARP"], reason: *unrolled}
  - file: kernels/cum_sum.cl
    changes: ["distance <= WIDTH"]
    reason: The extra step adds zeros.
  - file: kernels/engines/order.cl
    changes: ["sizeof(WORD) + sizeof"]
    reason: The shift wraps around, to one that keeps the order too.
  - file: kernels/reduce_integer.cl
    changes: ["root = twinop_narrow("]
    reason: The root fits in 32 bits.
  - file: kernels/lrn.cl
    changes: ["x - channel_stride"]
    reason: &aligned From an aligned start, a step back is as well aligned as a step on.
  - {file: kernels/transpose.cl, changes: ["corner - across"], reason: *aligned}
  - file: kernels/common/divide.cl
    changes: ["- 0.25f)", ">> 30)", "249"]
    reason: &tuning Another value of this constant is as right.
  - {file: kernels/magnitude_phase.cl, changes: ["- 0.25f", "0x1p-41f"], reason: *tuning}
  - {file: kernels/engines/magnify.cl, changes: ["2 * 126", "127 + 29"], reason: *tuning}
  - {file: kernels/quantize_minmax.cl, changes: ["0.25f"], reason: *tuning}
  - {file: kernels/shift.cl, changes: ["1 << 29"], reason: *tuning}
  - {file: kernels/move.cl, changes: ["return 1;"], reason: *tuning}
  - {file: kernels/reduce_extreme.cl, changes: ["~(WORD)1"], reason: *tuning}
  - file: kernels/reduce_l2.cl
    changes: ["(floats)0, (ints)1", "(ints)252", "state.exponent), (ints)1)"]
    reason: *tuning
  - {file: kernels/reduce_log_sum_exp.cl, changes: ["-FLT_MAX", "-INFINITY, (floats)1"], reason: *tuning}
  - file: kernels/magnitude_phase.cl
    changes: ["twinop_narrow(sum * s + 0.11562258f)"]
    reason: This term is small, so its rounding stays within the 0.001 steps that the phase is allowed.
  - file: kernels/engines/fold.cl
    changes: ["(GROUP * WARP)"]
    reason: &size An array may be longer than it need be.
  - {file: kernels/engines/row.cl, changes: ["(HELD * WIDTH)"], reason: *size}
  - file: kernels/comparison.cl
    changes: ["? 1 : 0x80808080"]
    reason: &unused This value is never used.
  - {file: kernels/shift.cl, changes: ["[UNROLL] = {1}"], reason: *unused}
  - {file: kernels/move.cl, changes: ["[UNROLL] = {1}"], reason: *unused}
  - {file: kernels/lrn.cl, changes: ["x + column, 0, 0"], reason: *unused}
  - file: kernels/common/access.cl
    changes: ["i <= (most)"]
    reason: &edge Where the two sides are equal, both ways give the same result.
  - {file: kernels/common/divide.cl, changes: ["fabs(top) <= fabs"], reason: *edge}
  - {file: kernels/common/place.cl, changes: ["axis <= WALK_AXES"], reason: *edge}
  - {file: kernels/softmax.cl, changes: ["t <= lowest"], reason: *edge}
  - {file: kernels/reduce_log_sum_exp.cl, changes: ["a.top >= b.top"], reason: *edge}
  - {file: kernels/reduce_prod.cl, changes: ["fabs(product) > 2"], reason: *edge}
  - {file: kernels/top_k.cl, changes: ["a.y >= b.y", "return a >= b"], reason: *edge}
  - file: kernels/common/vector.cl
    changes: ["(a) <= (b)", "(a) >= (b)"]
    reason: It differs only between 0 and -0, and either is right there.
  - {file: kernels/engines/window.cl, changes: ["term >= total"], reason: *edge}
  - {file: kernels/pool_rows.cl, changes: ["x <= band->safe"], reason: *edge}
  - {file: kernels/product/strips.cl, changes: ["distance < 0 ?", "(WIDTH + 1) * step", "(WIDTH - 0) * step"], reason: *edge}
  - {file: kernels/warp_affine.cl, changes: ["near <= 0"], reason: *edge}
  - {file: kernels/engines/neighbourhood.cl, changes: ["p - ROW_STRIDE", "(u8, rows->x[1]"], reason: *aligned}
  - {file: kernels/engines/neighbourhood.cl, changes: ["column > 1", "vectors = {1}"], reason: *tuning}
  - {file: kernels/engines/window.cl, changes: ["ALIGNED ? 2 : 1"], reason: *tuning}
  - {file: kernels/integral_image.cl, changes: ["3 * BAND"], reason: *tuning}
  - {file: kernels/pool_rows.cl, changes: ["1023"], reason: *tuning}
  - {file: kernels/pool_tiles.cl, changes: ["0x1p+29f"], reason: *tuning}
  - {file: kernels/product_blocks.cl, changes: ["KEPT 1"], reason: *tuning}
  - {file: kernels/product_tiles.cl, changes: ["turn = 1", "WIDTH + 0]"], reason: *tuning}
  - {file: kernels/resize_strips.cl, changes: ["oldest = 1"], reason: *tuning}
  - {file: kernels/warp_tiles.cl, changes: ["IN_FLIGHT = 3", "INT_MAX - 1", "INT_MIN + 1"], reason: *tuning}
  - {file: kernels/common/pixels.cl, changes: ["at[WIDTH * 2]", "at[WIDTH / 1]"], reason: *size}
  - file: kernels/pool_tiles.cl
    changes: ["(UNROLL + 1)", "(UNROLL - 0)", "at[WIDTH * 2]", "at[WIDTH / 1]", "INNER + STRIDE_ACROSS", "INNER - 1"]
    reason: *size
  - {file: kernels/product_blocks.cl, changes: ["DEEP * WIDTH"], reason: *size}
  - {file: kernels/warp_tiles.cl, changes: ["PITCH / 3"], reason: *size}
  - {file: kernels/pool.cl, changes: ["column : 1", "greatest, 0"], reason: *unused}
  - {file: kernels/pool_rows.cl, changes: ["&part, 1)"], reason: *unused}
  - {file: kernels/product/operands.cl, changes: ["scale_row, 1,"], reason: *unused}
  - {file: kernels/product/strips.cl, changes: ["strip = {1}"], reason: *unused}
  - {file: kernels/product_tiles.cl, changes: ["sums[REPEAT / WIDTH][REPEAT])"], reason: *unused}
  - {file: kernels/resize_strips.cl, changes: ["held[TAPS] = {1}", "(BITS(T)))1", "[tap] : 1"], reason: *unused}
  - file: kernels/resize_strips.cl
    changes: ["first.at[1] + tap", "HAS_TAP(1)"]
    reason: &alike Its neighbour says the same.
  - {file: kernels/product/operands.cl, changes: ["axis[1].period"], reason: *alike}
  - file: kernels/product/strips.cl
    changes: ["meeting.end = twinop_narrow(", "gap = twinop_narrow("]
    reason: &small The value fits the narrower type.
  - {file: kernels/engines/neighbourhood.cl, changes: ["whole = twinop_narrow("], reason: *small}
