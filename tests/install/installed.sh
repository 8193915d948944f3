#!/bin/sh
# installed.sh [PREFIX]: uses an installation as a newcomer would. It needs an OpenCL device, and a
# C++ compiler in $CXX or as c++. `make installcheck` names the folders and the parts that were built.
top=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=tests/stacks/common.sh
. "$top/tests/stacks/common.sh"

: "${bindir:=$1/bin}" "${libdir:=$1/lib}" "${mandir:=$1/share/man}" "${docdir:=$1/share/doc/twinop}"
: "${pkgdatadir:=$1/share/twinop}" "${completiondir:=$1/share/bash-completion/completions}"
: "${shared:=yes}" "${static:=yes}" "${modules=gles}" "${CC:=cc}" "${CXX:=c++}"
PATH=$bindir:$PATH
export PKG_CONFIG_PATH="$libdir/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}"
unset TWINOP_BACKEND_PATH
cd "$work" || exit 1

# with 'FLAG ...' COMMAND...: pkg-config quotes its flags for a shell, which xargs undoes.
with() {
    flags=$1
    shift
    printf '%s\n' "$flags" | xargs "$@"
}

the_command_validates() {
    [ "$(command -v twinop)" = "$bindir/twinop" ] &&
        [ "$(twinop --version)" = "twinop $(pkg-config --modversion twinop)" ] &&
        twinop validate --no-skips --case 'magnitude_phase dtype=s16 shape=4'
}

it_finds_its_modules() {
    twinop devices --backend unknown 2>&1 | tee listed
    for module in $modules; do
        grep -w "$(basename "$module" .la)" listed || return
    done
}

the_data_is_there() {
    diff -r "$top/baselines" "$pkgdatadir/baselines" &&
        twinop validate --list --suite smoke >inside &&
        twinop validate --list --suite smoke "$pkgdatadir/datasets" | diff inside -
}

# each_header_compiles COMPILER OPTION...
each_header_compiles() {
    cflags=$(pkg-config --cflags twinop) || return
    for header in $(cd "$top/include" && find twinop -name '*.h'); do
        printf '#include <%s>\n#include <%s>\nint main(void) { return 0; }\n' "$header" "$header" >alone
        with "$cflags" "$@" -pedantic -Wall -Wextra -Werror -fsyntax-only alone || return
    done
}

# A function that is declared outside extern "C" does not link.
cpp_links_to_every_function() {
    {
        (cd "$top/include" && printf '#include <%s>\n' twinop/*.h)
        echo 'void (*functions[])() = {'
        sed -n 's/^ *\(tw_.*\);/(void (*)())\1,/p' "$top/src/twinop.map"
        echo '}; int main() { return !functions[0]; }'
    } >all.cpp
    # shellcheck disable=SC2086 # it may be several words
    with "$(pkg-config --cflags --libs twinop)" $CXX all.cpp -o all
}

# examples_run 'FLAG ...' COUNT: COUNT of the two programs need the shared library.
examples_run() {
    mkdir -p examples
    for example in first own_queue; do
        # shellcheck disable=SC2086 # it may be several words
        with "$1" $CC -std=c11 -pedantic -Wall -Wextra -Werror "$docdir/examples/$example.c" \
            -o "examples/$example" || return
    done
    [ "$(readelf -d examples/* | grep -c 'NEEDED.*libtwinop\.so\.')" = "$2" ] &&
        LD_LIBRARY_PATH=$libdir${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} \
            sh "$top/tests/library/examples.sh"
}

a_plug_in_loads() {
    # shellcheck disable=SC2086 # it may be several words
    with "$(pkg-config --cflags twinop)" $CC -shared -fPIC "$docdir/examples/plain_backend.c" \
        -o plain.so && twinop validate --backend ./plain.so --no-skips --case 'copy shape=3x4'
}

the_manual_is_whole() {
    grep -x '\.SS validate' "$mandir/man1/twinop.1" && test -s "$docdir/LICENSE" &&
        sed -n 's/.*](\(docs\/[^)#]*\).*/\1/p' "$docdir/README.md" | (cd "$docdir" && xargs ls -d)
}

the_completion_loads() {
    # shellcheck disable=SC2016 # for the inner shell
    bash -c '. "$0" && COMP_CWORD=1 && _twinop twinop vali && [ "${COMPREPLY[*]}" = validate ]' \
        "$completiondir/twinop"
}

check "the command validates a case" the_command_validates
check "it finds its modules" it_finds_its_modules
check "the baselines are there, and the datasets that it holds" the_data_is_there
# shellcheck disable=SC2086 # they may be several words
{
    check "each header compiles alone as C11" each_header_compiles $CC -x c -std=c11
    check "each header compiles alone as C++11" each_header_compiles $CXX -x c++ -std=c++11
    check "each header compiles alone as C++20" each_header_compiles $CXX -x c++ -std=c++20
}
check "C++ links to every function" cpp_links_to_every_function
if [ "$shared" = yes ]; then
    check "the examples run on the shared library" \
        examples_run "$(pkg-config --cflags --libs twinop)" 2
fi
if [ "$static" = yes ]; then
    check "the examples run on the static library" \
        examples_run "$(pkg-config --cflags --libs --static twinop | sed 's/-ltwinop/-l:libtwinop.a/')" 0
fi
check "the example plug-in builds and loads" a_plug_in_loads
check "the man page and the manual are there" the_manual_is_whole
check "the completion loads" the_completion_loads
check "there is no .la file" test -z "$(find "$libdir" -path "$libdir/*twinop*.la")"
finish
