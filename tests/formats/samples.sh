#!/bin/sh
# What release 0.1.0 stored, in tests/formats/1, still opens whole, as TAP. Never edit those files: a
# new version of a format gets a folder of its own.
# shellcheck source=tests/stacks/common.sh
. "${srcdir:-.}/tests/stacks/common.sh"
cp -R "${srcdir:-.}/tests/formats/1" "$work/stored" && chmod -R u+w "$work/stored" &&
    cd "$work/stored" || exit 1

dataset_gives_its_cases() {
    "$TWINOP" validate dataset.yaml --list | diff cases.txt -
}

lines_read_back() {
    while IFS= read -r line; do
        set -- "$@" --case "$line"
    done <cases.txt
    "$TWINOP" validate --list "$@" | diff cases.txt -
}

kernel_passes() {
    "$TWINOP" validate kernel.yaml --report "$report" && summary_has '"total":4,' '"pass":4\b'
}

baseline_covers_its_case() {
    "$TWINOP" validate rows.yaml --shard 7/8 --baseline baseline.yaml --report "$report" &&
        summary_has '"total":1,' '"xpass":1\b'
}

# keeps_cases REPORT STATUS
keeps_cases() {
    exits "$2" "$TWINOP" report "$1" --report "$report" --report views.html --report views.xml &&
        grep '^{"type":"case"' "$1" >stored_cases && grep '^{"type":"case"' "$report" | diff stored_cases -
}

hints_and_reasons_open() {
    "$TWINOP" mutate kernel.yaml --file kernel.cl:10 --kind stride --sample 1 --hints mutants.jsonl \
        --reasons reasons.yaml --report "$report" && grep -o '"case":"[^"]*"' "$report" | grep -Ff - mutants.jsonl
}

# Its entry is for other kernels than a later release's, and so may be called stale.
tuning_is_sound_and_kept() {
    cp tuning.txt tuned.txt &&
        "$TWINOP" tune --case 'copy shape=64 variant=portable' --tuning tuned.txt 2>warnings &&
        ! grep 'damaged\|format' warnings && [ "$(grep -cFxf tuning.txt tuned.txt)" = 2 ] &&
        [ "$(wc -l <tuned.txt)" = 3 ]
}

check "a dataset gives the cases that it gave" dataset_gives_its_cases
check "case lines read back as they were printed" lines_read_back
check "a dataset with a kernel and a reference passes" kernel_passes
check "a baseline covers the case that it names" baseline_covers_its_case
check "a report of every status keeps its cases" keeps_cases run.jsonl 1
check "so does one of timings" keeps_cases bench.jsonl 0
check "a report of mutants gives hints, and a file of reasons opens" hints_and_reasons_open
check "a tuning file is not damaged, and tune keeps its entry" tuning_is_sound_and_kept
finish
