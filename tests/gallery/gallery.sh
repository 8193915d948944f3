#!/bin/sh
# Every kernel of examples/kernels comes to the verdict in verdicts.txt, as TAP.
set -u
kernels=$TWINOP_SOURCE/examples/kernels
work=$(mktemp -d) && cd "$work" || exit 1
trap 'rm -rf "$work"' EXIT
cp -R "$kernels/right" "$kernels/wrong" . && chmod -R u+w . || exit 1
tests=0

# check NAME COMMAND...
check() {
    title=$1
    shift
    tests=$((tests + 1))
    if "$@" >output 2>&1; then
        echo "ok $tests - $title"
    else
        echo "not ok $tests - $title"
        head -n 40 output | cut -c 1-600 | sed 's/^/# /'
    fi
}

# batch NAME ARGUMENT...: with one worker, since each worker would build every kernel.
batch() {
    run=$1
    shift
    "$TWINOP" validate "$@" --jobs 1 --shrink-time 0 --report "$run.jsonl" >"$run.log" 2>&1
    echo $? >"$run.status"
}

exits() {
    tail -n 20 "$1.log"
    [ "$(cat "$1.status")" = "$2" ]
}

# records BATCH KERNEL
records() {
    grep "^{\"type\":\"case\".* kernel=$2.yaml " "$1.jsonl" | grep -v '"status":"skip"' >cases
}

# passes BATCH KERNEL LEAST
passes() {
    records "$1" "$2" && wc -l <cases &&
        ! grep -v '"status":"pass".*"judge":"standard"' cases && ! grep '"weak":true' cases &&
        [ "$(wc -l <cases)" -ge "$3" ]
}

# fails BATCH KERNEL 'EVERY && SOME'
fails() {
    records "$1" "$2" && grep -v '"status":"pass"' cases >failures &&
        ! grep -v '"status":"fail"' failures && ! grep -vE "${3%% && *}" failures &&
        grep -qE "${3##* && }" failures
}

# Only a device that runs a group's work-items in turn is sure to lose a race.
may_win_its_race() {
    case $1 in
    wrong/in_place_race | wrong/missing_barrier) ! grep -q 'Portable Computing Language' smoke.log ;;
    *) false ;;
    esac
}

every_kernel_has_a_verdict() {
    printf '%s\n' right/*.yaml wrong/*.yaml | sed 's/\.yaml$//' | sort >found
    cut -d ' ' -f 1 verdicts | sort | diff - found
}

grep '^[a-z]' "$TWINOP_SOURCE/tests/gallery/verdicts.txt" >verdicts
check "every kernel has a verdict" every_kernel_has_a_verdict

# A source whose bugs are chosen by -D must pass without one, or the bug may not be why it fails.
mkdir mended && cp wrong/*.cl mended || exit 1
grep -l 'options: -D' wrong/*.yaml | while read -r file; do
    source=$(sed -n 's/^ *source: \(.*\)\.cl$/\1/p' "$file")
    grep -vE '^ *(options|where):' "$file" >"mended/$source.yaml"
done

batch right right &
for suite in smoke precommit; do
    # shellcheck disable=SC2046 # several files
    batch $suite --suite $suite $(awk -v suite=$suite '$2 == suite { print $1 ".yaml" }' verdicts)
    check "the bugs make $suite exit with 1" exits $suite 1
done
batch mended mended
wait
check "the right kernels exit with 0" exits right 0

while read -r name first patterns; do
    if [ "${name%/*}" = right ]; then
        check "$name passes" passes right "$name" "$first"
    elif may_win_its_race "$name"; then
        check "$name # SKIP a race is sure to show only on PoCL" true
    else
        check "$name fails for its bug" fails "$first" "$name" "$patterns"
    fi
done <verdicts
for file in mended/*.yaml; do
    check "${file%.yaml} passes with no bug chosen" passes mended "${file%.yaml}" 15
done

# narrow OP ARGS KEY...: a kernel for one rank and for widths that are multiples of 64, which takes
# no more than its arguments and keys say, gets a case in smoke and three in precommit.
narrow() {
    op=$1 args=$2
    shift 2
    first=${args%%,*} rank=2
    case $op in *minmax) rank=4 ;; esac
    printf '%s\n' "format: 1" "op: $op" "kernel:" >narrow.yaml
    printf '  %s\n' "source: right/dequantize.cl" "entry: unbuilt" "args: [$args]" "global: [1]" \
        "where: $first.rank == $rank && $first.shape[-1] % 64 == 0" "$@" >>narrow.yaml
    for least in smoke:1 precommit:3; do
        count=$("$TWINOP" validate narrow.yaml --suite "${least%:*}" --list | grep -vc needs=strict)
        echo "$count cases in ${least%:*}"
        [ "$count" -ge "${least#*:}" ] || return
    done
}

check_narrow() {
    check "a narrow kernel gets cases: $*" narrow "$@"
}

for op in equal not_equal greater greater_or_equal less less_or_equal; do
    check_narrow $op "a, b, y"
done
check_narrow greater "a, b, y" "dtype: qs8"
check_narrow copy "x, y"
check_narrow shift "x, {long: by}" "dtype: f16" "inplace: true"
check_narrow quantize "x, y"
check_narrow quantize "x, y, {float: y.scale}" "dtype: f16" "y.dtype: qs8"
check_narrow dequantize "x, y, {float: x.scale}" "dtype: qs8" "y.dtype: f16"
check_narrow minmax "x, range"
check_narrow quantize_minmax "x, y"
check_narrow quantize_minmax "x, range, y"
check_narrow magnitude_phase "gx, gy, magnitude"
check_narrow magnitude_phase "gx, gy, phase" "angle: unsigned"
check_narrow mean_stddev_norm "x, y" "dtype: bf16"
echo "1..$tests"
