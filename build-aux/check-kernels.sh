#!/bin/sh
# Compiles each kernel as strict OpenCL C 1.2, scalar and as vectors. PoCL takes more than the
# standard does, so without this a slip would show only on another driver.
set -eu

check() {
    kernel=$1
    shift
    for variant in "-DWIDTH=1 -DUNROLL=1 -DGROUP=64 -DALIGNED=0" \
        "-DWIDTH=4 -DUNROLL=2 -DGROUP=256 -DALIGNED=1 -DHELD=8 -DUNIFORM=1 -DEXACT_DIVISION=1"; do
        # shellcheck disable=SC2086 # a variant is several words
        clang -x cl -cl-std=CL1.2 --target=spir64 -fsyntax-only -pedantic -Wall -Wextra -Werror \
            -Wno-unused-function -Wno-unused-parameter -I. -DWALK_OPERANDS=8 $variant "$@" \
            "kernels/$kernel.cl"
    done
}

check comparison -DT=f16 -DQUANTIZED=0
check comparison -DT=u8 -DQUANTIZED=1
check copy -DT=u32
check dequantize -DFROM=s8 -DTO=bf16
check magnitude_phase -DT=s32 -DWITH_MAGNITUDE=1 -DWITH_PHASE=1
check mean_stddev_norm -DT=f16
check minmax
check quantize -DFROM=f32 -DTO=u8
check quantize_minmax
check shift -DT=u32
