# shellcheck shell=sh
# What the scripts here share. Each prints TAP, and exits 1 if a test failed. Run them from the top
# of the source tree, with TWINOP naming the command.
#
# Each defines `on_stack COMMAND...`, which names its driver's library to the loader, so that the
# other installed drivers stay out, and `device`, for a loader that adds its own.
set -u
work=$(mktemp -d) || exit 1
trap 'rm -rf "$work"' EXIT
report=$work/run.jsonl
tests=0
failures=0

# check NAME COMMAND...
check() {
    name=$1
    shift
    tests=$((tests + 1))
    if "$@" >"$work/output" 2>&1; then
        echo "ok $tests - $name"
    else
        failures=$((failures + 1))
        echo "not ok $tests - $name"
        head -n 100 "$work/output" | sed 's/^/# /'
    fi
}

finish() {
    echo "1..$tests"
    [ "$failures" = 0 ]
}

# exits STATUS COMMAND...
exits() {
    wanted=$1
    shift
    "$@"
    status=$?
    echo "exit status $status, where $wanted is right"
    [ "$status" = "$wanted" ]
}

# choose COUNT: of the lines "OPERATOR GROUP ...", prints COUNT operators, taken from each group in
# turn, and never fewer than one of each. The choice is fixed. ALL_OPERATORS=1 takes them all.
choose() {
    awk '{ print NR * 37 % 101, $1, $2 }' | sort -n | awk '{ print ++turn[$3], NR, $2 }' |
        sort -k 1,1n -k 2,2n |
        awk -v most="$1" -v all="${ALL_OPERATORS:-}" 'all || $1 == 1 || NR <= most { print $3 }'
}

# with_operators 'OPERATOR ...' COMMAND...: the command, with an --op for each.
with_operators() {
    names=${1:?}
    shift
    for op in $names; do
        set -- "$@" --op "$op"
    done
    "$@"
}

# Some of the operators in the OpenGL ES backend's table, which has 14 at least.
gles_operators() {
    sed -n 's/^ *\[TW_\([A-Z0-9_]*\)\] = plan.*/\1/p' "${srcdir:-.}/backends/gles/planners.c" |
        tr '[:upper:]' '[:lower:]' >"$work/shaded"
    [ "$(wc -l <"$work/shaded")" -ge 14 ] &&
        "$TWINOP" ops | awk 'NR == FNR { has[$1]; next } $1 in has' "$work/shaded" - | choose 14
}

validate() {
    rm -f "$report"
    on_stack "$TWINOP" validate --device "${device:?}" --report "$report" --shrink-time 0 "$@"
}

# The last run's report ends in a summary that matches each of these patterns.
summary_has() {
    for pattern in '"type":"summary"' "$@"; do
        tail -n 1 "$report" | grep -E "$pattern" || return
    done
}

# reproducer NAME STATUS
reproducer() {
    ${CC:-cc} "docs/reproducers/$1.c" -o "$work/$1" -lOpenCL && exits "$2" on_stack "$work/$1"
}

# check_faults BASELINE REPRODUCER...: the stack has these faults, and none of the others. With
# :2, the kernel of that reproducer does not run.
check_faults() {
    check "drivers.yaml fails exactly as $1 says" \
        validate twinop:drivers.yaml --baseline "$1" --no-xpass --no-skips
    shift
    for source in docs/reproducers/*.c; do
        fault=$(basename "$source" .c)
        case " $* " in
        *" $fault "*) check "$fault.c shows its fault" reproducer "$fault" 1 ;;
        *" $fault:2 "*) check "$fault.c gets no kernel" reproducer "$fault" 2 ;;
        *) check "$fault.c finds no fault" reproducer "$fault" 0 ;;
        esac
    done
}
