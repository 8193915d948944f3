#!/bin/sh
# The example plug-in, built in each way that docs/backends.md names, as TAP.
set -u
built=$PWD
work=$(mktemp -d) && cd "$work" || exit 1
trap 'rm -rf "$work"' EXIT

check() {
    if "$1" >log 2>&1; then
        echo "ok - $1"
    else
        echo "not ok - $1"
        tail -n 30 log | sed 's/^/# /'
    fi
}

the_guides_commands_pass_every_operator_that_it_has() {
    ln -s "$TWINOP_SOURCE/include" "$TWINOP_SOURCE/examples" . &&
        awk '/^```/ { fences++; next } fences == 1' "$TWINOP_SOURCE/docs/backends.md" >guide.sh &&
        PATH=$(dirname "$TWINOP"):$PATH sh -e guide.sh || return
    for op in copy dequantize equal greater less; do
        grep -q "\"op\": *\"$op\".*\"status\": *\"pass\"" plain.jsonl || return
    done
}

it_has_under_100_lines() {
    test "$(wc -l <"$TWINOP_SOURCE/examples/plain_backend.c")" -lt 100
}

the_command_exports_all_that_the_headers_declare() {
    sed -n 's/^TW_API [^(]*\(tw_[a-z0-9_]*\)(.*/\1/p' "$TWINOP_SOURCE"/include/twinop/*.h |
        sort >declared
    nm -D --defined-only "$TWINOP" | awk '$3 ~ /^tw_/ { print $3 }' | sort >exported
    test -s declared && diff declared exported
}

it_may_link_to_the_library() {
    cc -shared -fPIC -I"$TWINOP_SOURCE/include" "$TWINOP_SOURCE/examples/plain_backend.c" \
        -L"$built/.libs" -Wl,-rpath,"$built/.libs" -ltwinop -o linked.so &&
        nm -D linked.so | grep '@TWINOP_' &&
        "$TWINOP" validate --backend ./linked.so --no-skips --case 'copy shape=3x4 layout=padded'
}

echo 1..4
check the_guides_commands_pass_every_operator_that_it_has
check it_has_under_100_lines
check the_command_exports_all_that_the_headers_declare
if [ -e "$built/.libs/libtwinop.so" ]; then
    check it_may_link_to_the_library
else
    echo "ok - it_may_link_to_the_library # SKIP the build has no shared library"
fi
