#!/bin/sh
# Runs the commands of the README and of docs/ on PoCL, as TAP. Each page gets a folder like the top
# of a built tree, with the files that its reader is taken to have. Arguments name some pages.
# shellcheck source=tests/docs/steps.sh
. tests/docs/steps.sh
export COMMAND="$TWINOP" TWINOP=twinop OCL_ICD_VENDORS=libpocl.so.2 PYTHONDONTWRITEBYTECODE=1
export TWINOP_CACHE_DIR="$work/cache" PARALLEL_HOME="$work"

furnish() {
    mkdir -p "$work/tree/build" && cd "$work/tree" && cp "$top"/tests/docs/reader/*.* . &&
        ln -s "$top/examples" "$top/include" "$top/python" . &&
        ln -s "${COMMAND%/*}/examples" build && ln -s "$top/tests/docs/brief.sh" build/twinop &&
        ln -s "${COMMAND%/*}/examples/first" program && ln -s build/twinop quickstart &&
        ln -s /usr/bin/python3 build && PATH=$PWD/build:$PATH && python3 arrays.py &&
        twinop bench --case 'copy shape=4096' --report old.jsonl --report new.jsonl &&
        twinop validate --case 'copy shape=4096' --report pocl.jsonl &&
        twinop validate --case 'copy shape=4096' --backend gles --report gpu.jsonl
}

is_run_elsewhere() {
    while IFS= read -r start; do
        case $(cat "$work/$1.command") in
        "$start"*) echo "$start" >>"$work/passed_over" && return ;;
        esac
    done <"$top/tests/docs/elsewhere.txt"
    false
}

# A run that is meant to fail keeps all of its cases.
try() {
    case $(cat "$work/$1.command") in
    export*)
        # shellcheck disable=SC1090 # a line of the page
        . "$work/$1.command"
        ;;
    *) WHOLE=${2#0} run "$1" "$2" ;;
    esac
}

follow() {
    cd "$work" && rm -rf page && cp -a tree page && cd page && cut_page "$1" || exit 1
    unset PYTHONPATH
    case $1 in
    docs/command.md) cp matrix.npy w.npy ;;
    docs/families/matrix.md) cp matrix.npy x.npy ;;
    docs/onnx.md) rm layers.yaml ;;
    docs/reports.md)
        for shard in 1 2; do
            twinop validate --shard $shard/2 --report shard-$shard.jsonl
        done >"$work/output" 2>&1
        ;;
    docs/clusters.md)
        for shard in 1 3 4 5 6 7 8; do
            twinop validate --suite nightly --shard $shard/8 --report shard-$shard.jsonl
        done >"$work/output" 2>&1
        ;;
    esac
    while read -r action step operand <&3; do
        if [ "$action" = save ]; then
            cp "$work/$step.new" "${operand:-unnamed}"
        elif ! is_run_elsewhere "$step"; then
            check "$1: $(head -n 1 "$work/$step.command" | sed 's/ *[#\\].*//')" try "$step" "$operand"
        fi
    done 3<"$work/steps"
}

all_exceptions_are_needed() {
    ! grep -v '^#' "$top/tests/docs/elsewhere.txt" | grep -vFxf "$work/passed_over"
}

check "every link leads to a file and a heading" /usr/bin/python3 tests/docs/links.py
# tutorial.sh follows the one, and tests/install/packaging.sh the other.
pages=${*:-README.md $(find docs -name '*.md' ! -name tutorial.md ! -name install.md | sort)}
check "the reader's files are made" furnish
for page in $pages; do
    follow "$page"
done
[ $# -gt 0 ] || check "each command that is run elsewhere is still in the manual" all_exceptions_are_needed
finish
