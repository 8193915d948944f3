#!/bin/sh
# Faults that a loose bound would hide at a depth of 16384, each against the shipped cases, as TAP.
set -u
work=$(mktemp -d) && cd "$work" || exit 1
trap 'rm -rf "$work"' EXIT

cat >k.cl <<'END'
float load(global const void *from, long i, int bytes) {
    return bytes == 2 ? vload_half(i, (global const half *)from) : ((global const float *)from)[i];
}
float to_f16(float x) { ushort bits; vstore_half(x, 0, (half *)&bits); return vload_half(0, (half *)&bits); }
float to_tf32(float x) { return as_float(as_uint(x) + 0x1000 & ~0x1fffu); }

kernel void product(global const void *a, global const void *b, global void *y, long columns,
                    long depth, int bytes, int bug) {
    const long i = get_global_id(0);
    float sum = 0;
    for (long k = depth - 1; k >= 0; k--) {
        const float left = load(a, i / columns * depth + k, bytes);
        const float right = load(b, k * columns + i % columns, bytes);
        if (bug != 1 || k != 9999 || i != 3)
            sum += bug == 3 ? to_tf32(left) * to_tf32(right) : left * right;
        sum = bug == 2 ? to_f16(sum) : sum;
    }
    if (bytes == 2)
        vstore_half(sum, i, (global half *)y);
    else
        ((global float *)y)[i] = sum;
}
END

# check NAME BUG TYPE EXIT-STATUS
check() {
    cat >k.yaml <<END
format: 1
op: mat_mul
kernel:
  source: k.cl
  entry: product
  args: [a, b, y, {long: "y.shape[-1]"}, {long: "a.shape[-1]"}, {int: a.bytes}, {int: $2}]
  global: [y.size]
  local: [1]
  dtype: [$3]
  where: a.shape[-1] == 16384
END
    "$TWINOP" validate k.yaml --shrink-time 0 >log 2>&1
    if [ $? = "$4" ] && grep -q '^[1-9][0-9]* cases in' log; then
        echo "ok - $1"
    else
        echo "not ok - $1"
        tail -n 30 log | sed 's/^/# /'
    fi
}

echo 1..6
check "a sum from the far end passes" 0 "f32, f16" 0
check "one dropped product of one element fails in f32" 1 f32 1
check "and in f16" 1 f16 1
check "an f16 accumulator fails for f32" 2 f32 1
check "and for f16" 2 f16 1
check "inputs rounded to TF32 fail" 3 f32 1
