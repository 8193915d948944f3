#!/bin/sh
# `twinop mutate` on our own kernels: a seeded sample on PoCL, and dropped barriers under Oclgrind.
. tests/stacks/common.sh

# run COMMAND...
run() {
    rm -f "$report"
    "$@" --report "$report"
}

# An edit of a kernel may bring a harmless mutant into the sample, so this asks for no score, but
# for a reason in datasets/probe/survivors.yaml beside each survivor.
sample_is_killed() {
    run env OCL_ICD_VENDORS=libpocl.so.2 "$TWINOP" mutate --device 'Portable Computing Language' \
        --op shift --sample 8 --seed 1 --max-cases 300 &&
        summary_has '"total":8' '"killed":[4-8]' &&
        ! grep '"status":"survived"' "$report" | grep -v '"reason"'
}

# Zeros come out right in any order, so only the simulator's report can kill these.
drop_barriers() {
    run oclgrind --num-threads 1 --data-races "$TWINOP" mutate --device Oclgrind --kind barrier \
        --case 'shift by=1 x.values=0,0,0,0 inplace=x' \
        --case 'mean_stddev_norm x.values=0,0,0,0 variant=portable'
}

barriers_are_needed() {
    drop_barriers && summary_has '"killed":3,"survived":0' &&
        [ "$(grep -c 'data race' "$report")" = 3 ]
}

check "a seeded sample of mutants is killed, but for those with a reason" sample_is_killed
check "each dropped barrier is a race that Oclgrind finds" barriers_are_needed
finish
