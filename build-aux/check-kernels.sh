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
            -Wno-unused-function -Wno-unused-parameter -I. -DWALK_OPERANDS=8 -DAHEAD=0 -DTAILS=1 \
            -DBLOCK_TURNS=8 -DFAN=16 $variant "$@" \
            "kernels/$kernel.cl"
    done
}

check comparison 16 -DT=s8 -DQUANTIZED=0
check comparison 8 -DT=f16 -DQUANTIZED=0
check comparison 16 -DT=u8 -DQUANTIZED=1
check copy 4 -DT=u32
check dequantize 8 -DFROM=s8 -DTO=bf16
check magnitude_phase 4 -DT=s32 -DWITH_MAGNITUDE=1 -DWITH_PHASE=1
check mean_stddev_norm 8 -DT=bf16
check minmax 4
check quantize 4 -DFROM=f32 -DTO=u8
check quantize_minmax 4
check shift 8 -DT=u16
