#!/bin/sh
# The OpenGL ES backend on this machine's default device, as TAP. No device is a failure.
# shellcheck source=tests/stacks/common.sh
. "${srcdir:-.}/tests/stacks/common.sh"
unset TWINOP_DEVICE # it names an OpenCL device

gles() {
    verb=$1
    shift
    "$TWINOP" "$verb" --backend gles --report "$report" "$@"
}

smoke_passes() {
    with_operators "$(gles_operators)" gles validate --suite smoke &&
        summary_has '"weak":0' '"unjudged":0' &&
        head -n 1 "$report" | grep '"judge":"strict"' &&
        ! grep '"status":"skip"' "$report" | grep -v ' refuse='
}

# refused PATTERN OPTION...
refused() {
    pattern=$1
    shift
    exits 2 gles validate --case 'copy shape=3' "$@" 2>"$work/error" && grep "$pattern" "$work/error"
}

is_timed() {
    gles bench --case 'shift by=3 dtype=f16 shape=64x1001 inplace=x' &&
        grep -E '"type":"case".*"gbps":[0-9.]*[1-9]' "$report"
}

stands_alone() {
    ldd "$TWINOP" >"$work/libraries" && ! grep -e libEGL -e libGLES "$work/libraries"
}

check "smoke passes the strict judge, and only refusals are skipped" smoke_passes
check "an unknown device gets the list of devices" refused '^ *0: ' --device nonesuch
check "build options are refused, not ignored" refused 'no build options' --build-options -DX
check "bench times a run" is_timed
check "the command needs no EGL" stands_alone
finish
