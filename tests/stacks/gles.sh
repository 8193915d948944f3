#!/bin/sh
# The OpenGL ES backend on llvmpipe, from Debian's libegl-mesa0 and libgl1-mesa-dri.
. tests/stacks/common.sh

device=llvmpipe
operators=$(gles_operators)
mkdir "$work/built" "$work/planted"
# Mesa saves each shader that it is given in one folder, and builds the other's copy in its place.
on_stack() {
    MESA_SHADER_CACHE_DISABLE=true MESA_SHADER_DUMP_PATH=$work/built \
        MESA_SHADER_READ_PATH=$work/planted "$@" --backend gles
}

only_refusals_are_skipped() {
    summary_has '"weak":0' '"unjudged":0' &&
        ! grep '"status":"skip"' "$report" | grep -v -e ' refuse=' -e ' tails=off ' -e ' variant=' \
            -e ' knobs='
}

each_operator_passes_cases() {
    for op in ${operators:?}; do
        count=$(grep -c "\"op\":\"$op\",\"status\":\"pass\",\"variant\":\"gles\"" "$report")
        echo "$op: $count"
        [ "$count" -ge 100 ] || return
    done
}

# Mesa takes more than the standard does.
shaders_are_standard() {
    for shader in "$work"/built/*; do
        glslangValidator --quiet -S comp "$shader" || return
    done
}

# caught SED-SCRIPT CASE PATTERN: the case passes, and with the shaders edited it fails that way.
caught() {
    validate --no-skips --case "$2" || return
    for shader in "$work"/built/*; do
        sed "$1" "$shader" >"$work/planted/${shader##*/}"
    done
    exits 1 validate --case "$2" && grep -E "$3" "$report"
    status=$?
    rm "$work"/planted/*
    return "$status"
}

is_selected_by() {
    for selector; do
        on_stack "$TWINOP" validate --device "$selector" --case 'copy shape=3' 2>&1 |
            grep '^device: llvmpipe' || return
    done
}

too_large_is_skipped() {
    validate --case 'copy shape=3' --case 'copy dtype=s64 shape=16777216' \
        --case 'mean_stddev_norm dtype=f16 shape=8400000x1' &&
        summary_has '"skip":2,' && grep 'a storage block holds 134217728' "$report"
}

check "precommit passes" with_operators "$operators" validate --suite precommit
check "only refusals and our variants' fast paths are skipped, and no case is weak" only_refusals_are_skipped
check "each operator passes cases" each_operator_passes_cases
check "each shader is strict GLSL ES 3.10" shaders_are_standard
check "a tensor may need over 65,535 work-groups" validate --no-skips \
    --case 'shift by=1 shape=8400001 inplace=x'
check "a tensor or scratch memory past the limit of a storage block is skipped" too_large_is_skipped
check "a device is selected by kind or name" is_selected_by cpu LLVM
check "a store that clears its neighbour is caught" caught 's/mask == ~0u/true/' \
    'shift by=1 dtype=f16 shape=1x3 inplace=x' '"status":"fail".*a write into'
check "a shift that clears a column too many is caught" caught 's/] < by/] <= by/' \
    'shift by=2 shape=3x9' '"status":"fail"'
check "a flushed subnormal is caught" caught \
    's/uint f = QUANTIZED.*/& f = size_of(f) < 0x800000u ? 0u : f;/' \
    'equal a.values=1e-45 b.values=0' '"status":"fail"'
check "a shader that does not build is an error, with the log" caught 's/void apply/vuid apply/' \
    'copy shape=3' '"status":"error".*did not build.*syntax error'
finish
