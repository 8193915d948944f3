#!/bin/sh
# fuzz.sh [SECONDS [TARGET ...]]: fuzzes each parser for so much CPU time (600), under libFuzzer,
# ASan and UBSan, and prints TAP. Run it from the top of the source tree. It needs clang and its
# runtime (libclang-rt-dev).
#
# All is kept in build-fuzz/: a later run goes on from each corpus. A finding leaves its input there,
# and `fuzz.sh SECONDS TARGET -- FILE` runs that input alone.
set -eu
seconds=${1:-600}
[ $# = 0 ] || shift
names=
while [ $# != 0 ] && [ "$1" != -- ]; do
    names="$names $1"
    shift
done
[ $# = 0 ] || shift

export TWINOP_SOURCE="$PWD"
build=$PWD/build-fuzz
mkdir -p "$build"
[ -e configure ] || autoreconf -i
[ -e "$build/Makefile" ] || (cd "$build" && ../configure -q --disable-shared CC="${CC:-clang}" \
    CFLAGS='-O1 -g -fsanitize=address,undefined,float-cast-overflow,fuzzer-no-link -fno-sanitize-recover=all')
make -s -C "$build" V=0 -j "$(nproc)" tests/fuzz/libfuzzer >&2

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$build/tests/fuzz/libfuzzer" "$work"
input=${1:+$(realpath "$1")}
tests=0
failures=0
for name in ${names:-case_line expression dataset baseline npy report cache tuning}; do
    tests=$((tests + 1))
    corpus=$build/corpus/$name
    log=$build/$name.log
    mkdir -p "$corpus" "$work/$tests"
    if (cd "$work/$tests" && FUZZ_TARGET=$name FUZZ_SECONDS=$seconds FUZZ_CORPUS=$corpus \
        ../libfuzzer -max_len=8192 -timeout=60 -rss_limit_mb=4096 -print_final_stats=1 \
        -artifact_prefix="$build/$name-" "${input:-$corpus}" >/dev/null 2>"$log"); then
        awk -v test="ok $tests - $name" '$3 == "cov:" { edges = $4 }
            /number_of_executed_units/ { print test ": " $2 " inputs, " edges + 0 " edges" }' "$log"
    else
        failures=$((failures + 1))
        echo "not ok $tests - $name: see $log"
    fi
done
echo "1..$tests"
[ "$failures" = 0 ]
