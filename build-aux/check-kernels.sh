#!/bin/sh
# Compiles each kernel as strict OpenCL C 1.2: scalar, as vectors, and without its workarounds. PoCL
# takes more than the standard does, so without this a slip would show only on another driver.
set -eu

# check KERNEL WIDTH OPTION...
check() {
    kernel=$1
    width=$2
    shift 2
    for variant in "-DWIDTH=1 -DUNROLL=1 -DGROUP=64 -DALIGNED=0 -DGATHERED=1" \
        "-DWIDTH=16 -DUNROLL=1 -DGROUP=1 -DALIGNED=0 -DGATHERED=16 -DNO_WORKAROUNDS=1" \
        "-DWIDTH=$width -DUNROLL=2 -DGROUP=256 -DALIGNED=1 -DGATHERED=2 -DHELD=32 -DUNIFORM=1 -DEXACT_DIVISION=1"; do
        # shellcheck disable=SC2086 # a variant is several words
        clang -x cl -cl-std=CL1.2 --target=spir64 -fsyntax-only -pedantic -Wall -Wextra -Werror \
            -Wno-unused-function -Wno-unused-parameter -I. -DWALK_OPERANDS=10 -DAHEAD=0 -DTAILS=1 \
            -DBLOCK_TURNS=8 -DFAN=16 $variant "$@" \
            "$kernel"
    done
}

# A kernel ends with a line for each way to build it: /* lint: WIDTH OPTION... */
[ $# != 0 ] || set -- kernels/*.cl
for file; do
    grep -q '^/\* lint: ' "$file" || { echo "$file has no lint line" >&2 && exit 1; }
    sed -n 's|^/\* lint: \(.*\) \*/$|\1|p' "$file" | while read -r words; do
        # shellcheck disable=SC2086 # these are several words
        check "$file" $words
    done
done
