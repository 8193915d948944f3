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

check "smoke passes with no race or stray access" validate --suite smoke --no-skips
check "so does each path of each variant" validate tests/stacks/small.yaml --no-skips
check "a planted race fails its case" race_is_found
check_faults baselines/oclgrind.yaml clamp_by_scalars inverted_mask nan_to_int vector_mask
checks=
check "the planted race passes when races are not looked for" plant_race
finish
