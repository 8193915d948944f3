#!/bin/sh
# bench/compare.py on PoCL, with the peers that Debian has. No check depends on a time.
. tests/stacks/common.sh

compare() {
    OCL_ICD_VENDORS=libpocl.so.2 /usr/bin/python3 -B bench/compare.py "$work/out" "$work/cases.yaml" \
        --build "${TWINOP%/*}" "$@"
}

# write_case SWEEP
write_case() {
    printf 'format: 1\nsweeps: [%s]\n' "$1" >"$work/cases.yaml"
}

each_case_has_its_peers() {
    write_case '{op: dilate, border: replicate, shape: 40x64}, {op: gemm, shape: 9x9}' &&
        compare --peer opencv --peer clblast && xmllint --noout "$work/out/plot.svg" &&
        [ "$(grep -c '<circle' "$work/out/plot.svg")" = 3 ] &&
        grep -E '^[|] .dilate .*[|] [*0-9.]+ [|] [*0-9.]+ [|]  [|]$' "$work/out/table.md" &&
        grep -E '^[|] .gemm .*[|]  [|]  [|] [*0-9.]+ [|]$' "$work/out/table.md"
}

# The peer is written for a replicated border.
another_result_is_no_comparison() {
    write_case '{op: dilate, border: constant, constant_value: 255, shape: 40x64}' &&
        exits 1 compare --peer opencv && grep "differs from twinop's" "$work/out/rows.json"
}

check "the lists of shapes are valid" "$TWINOP" validate bench --list
check "each case gets the peers that have it, in the table and the plot" each_case_has_its_peers
check "a peer that computes something else is not timed" another_result_is_no_comparison
finish
