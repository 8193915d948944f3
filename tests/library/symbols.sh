#!/bin/sh
# What the shared library exports and imports, as TAP.
set -u
library=.libs/libtwinop.so
if grep -q "^dlname=''" libtwinop.la; then
    echo "1..0 # SKIP the build has no shared library"
    exit 0
fi

# Passes if the second and third arguments are the same.
expect() {
    if [ "$2" = "$3" ]; then
        echo "ok - $1"
    else
        echo "not ok - $1"
        printf '%s\n' "$2" "$3" | sort | uniq -u | sed 's/^/# /'
    fi
}

declared=$(sed -n 's/^TW_API [^(]*\(tw_[a-z0-9_]*\)(.*/\1/p' "${srcdir:-.}"/include/twinop/*.h | sort)
listed=$(awk '/^TWINOP_/ { version = $1 } /^ +[a-z0-9_]+;$/ { sub(/;/, ""); print $1 "@@" version }' \
    "${srcdir:-.}/src/twinop.map" | sort)
exported=$(nm -D --defined-only "$library" | awk '$2 != "A" { print $3 }')
imported=$(nm -D --undefined-only "$library" | awk '{ sub(/@.*/, "", $2); print $2 }')
if [ -z "$declared" ] || [ -z "$imported" ]; then
    echo "Bail out! cannot read the headers or $library"
    exit 1
fi

echo 1..6
expect "it exports just what src/twinop.map lists, in those versions" \
    "$(echo "$exported" | sort)" "$listed"
expect "it exports just what the headers declare" \
    "$(echo "$exported" | sed 's/@.*//' | sort)" "$declared"
expect "every symbol has a version" "$(echo "$exported" | grep -v '@TWINOP_')" ""
# Hidden visibility does not keep a static library's names from meeting those of a program.
expect "its files share only names that start with tw_ or twi_" "$(find src -path '*/.libs/*.o' \
    -exec nm -A -g --defined-only .libs/embedded_kernels.o {} + 2>&1 | grep -vE ' twi?_[^ ]*$')" ""
expect "it cannot print, exit, fork or abort" "$(echo "$imported" |
    grep -xE '_*(v?printf(_chk)?|puts|perror|stdout|stderr|exit|v?fork|abort|assert_fail)')" ""
expect "the files that tw_run goes through do not allocate" "$(nm -A -u src/core/.libs/*.o \
    src/opencl/.libs/run.o src/opencl/.libs/binding.o src/opencl/engines/.libs/*.o 2>&1 |
    grep -E 'alloc|dup|asprintf|qsort|clCreateBuffer|^nm:')" ""
