#!/bin/sh
# Debian's oclgrind. A race, a stray access or a misused call that it reports fails the case.
. tests/stacks/common.sh

# The runner's workers use the cores better than Oclgrind's threads do.
device=Oclgrind
checks='--data-races --check-api'
on_stack() {
    # shellcheck disable=SC2086 # several words
    oclgrind --num-threads 1 $checks "$@"
}

# Without its barrier, a shift in place races. Zeros come out right in any order.
plant_race() {
    validate --build-options -Dbarrier=mem_fence --case 'shift by=1 x.values=0,0,0,0 inplace=x'
}

race_is_found() {
    exits 1 plant_race && grep 'data race' "$report"
}

# It reads past the end, and does nothing with what it finds.
stray_read_is_found() {
    cat >"$work/k.cl" <<'END'
__kernel void copy(__global const volatile float *x, __global float *y, int n) {
    const float value = x[get_global_id(0)];
    if (get_global_id(0) < n) y[get_global_id(0)] = value;
}
END
    printf '%s\n' 'format: 1' 'op: copy' \
        'kernel: {source: k.cl, entry: copy, args: [x, y, {int: x.size}], global: [8]}' >"$work/k.yaml"
    validate "$work/k.yaml" --case 'copy shape=8' &&
        exits 1 validate "$work/k.yaml" --case 'copy shape=7' && grep 'Invalid read' "$report" &&
        on_stack "$TWINOP" repro "copy shape=7 kernel=$work/k.yaml" --device "$device" -o "$work" &&
        ${CC:-cc} "$work/repro.c" -lOpenCL -lm -o "$work/repro" && exits 1 on_stack "$work/repro"
}

# The simulator takes a second for some 30,000 elements. small.yaml has the paths of larger tensors.
small_smoke_passes() {
    with_operators "$("$TWINOP" ops | choose 30)" "$TWINOP" validate --suite smoke --list |
        awk '{
            for (i = 2; i <= NF && !/ refuse=/; i++) {
                size = 1
                for (n = $i ~ /shape=[0-9]/ ? split($i, lengths, /[^0-9]+/) : 0; n > 1; n--)
                    size *= lengths[n]
                if (size > 10000)
                    next
            }
            print
        }' >"$work/lines"
    while IFS= read -r line; do
        set -- "$@" --case "$line"
    done <"$work/lines"
    [ $# -gt 1000 ] && validate --no-skips "$@"
}

check "a user's kernel fails for a read that changes no result" stray_read_is_found
check "smoke's small cases pass with no race or stray access" small_smoke_passes
check "so does each path of each variant" validate tests/stacks/small.yaml --no-skips
check "a planted race fails its case" race_is_found
check_faults baselines/oclgrind.yaml clamp_by_scalars inverted_mask nan_to_int saturated_product \
    negated_if_negative:2 vector_mask
checks=
check "the planted race passes when races are not looked for" plant_race
finish
