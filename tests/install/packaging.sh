#!/bin/sh
# Builds, packs and installs the latest commit in each way that docs/install.md names. Run it from
# the top of a git checkout. The builds are not optimized, and share objects through ccache.
top=$PWD
# shellcheck source=tests/stacks/common.sh
. tests/stacks/common.sh
# shellcheck source=tests/install/common.sh
. tests/install/common.sh

export CCACHE_DIR="$work/ccache" CC='ccache gcc' CFLAGS=-O0 OCL_ICD_VENDORS=libpocl.so.2
unset TWINOP
cd "$work" || exit 1

# A clone, built inside its tree on a machine that has no Check.

clone='a clone'

a_clone_installs() (
    mkdir pkgconfig && for module in egl glesv2 jansson yaml-0.1; do
        cp "$(pkg-config --variable=pcfiledir "$module")/$module.pc" pkgconfig || exit
    done
    git clone --quiet "file://$top" "$clone" && cd "$clone" && quietly autoreconf --install &&
        quietly ./configure --prefix="$work/of-clone" PKG_CONFIG_LIBDIR="$work/pkgconfig" &&
        quietly make install
)

make_check_names_what_is_missing() {
    ! make -C "$clone" check >said 2>&1 && grep 'configure again: check$' said
}

the_tarball_has_what_git_has() (
    cd "$clone" && git ls-files | grep -vx .gitignore >../tracked &&
        git ls-files --others --ignored --exclude-standard -- configure Makefile.in aclocal.m4 \
            build-aux m4 | sort - ../tracked >../wanted &&
        mkdir -p python/twinop/__pycache__ python/build python/.mypy_cache python/twinop.egg-info &&
        touch python/twinop/__pycache__/a.pyc python/build/a.py python/.mypy_cache/a \
            python/twinop.egg-info/a docs/install.md~ &&
        quietly make dist && mv twinop-*.tar.gz ../source.tar.gz &&
        tar -tzf ../source.tar.gz | sed 's|^[^/]*/||; /\/$/d; /^$/d' | sort | diff ../wanted -
)

it_makes_a_bundle() (
    cd "$clone" && quietly make bundle && mv twinop-*.tar.gz ..
)

check "a clone of a git URL installs without Check" a_clone_installs
check "there, make check says what is missing" make_check_names_what_is_missing
check "the tarball has each file that git has, configure, and nothing else" the_tarball_has_what_git_has
check "make bundle writes an archive" it_makes_a_bundle
rm -rf "$clone"
check "the clone's installation works without it" sh "$top/tests/install/installed.sh" "$work/of-clone"
check "mandoc finds no fault in the man page" mandoc -T lint -W error of-clone/share/man/man1/twinop.1
check "the bundle works anywhere" sh "$top/tests/install/bundle.sh" "$work"/twinop-*.tar.gz
check "the example of a CI job works" sh "$top/tests/install/ci_job.sh" "$work"/twinop-*.tar.gz

# The tarball, on a machine whose Autotools fail. The build lies where distcheck's does, for ccache.

mkdir no-autotools && for tool in aclocal autoconf autoheader autom4te automake autoreconf libtoolize; do
    for name in "$tool" "$tool-1.16"; do
        ln -s /bin/false "no-autotools/$name"
    done
done
PATH=$work/no-autotools:$PATH

configure() {
    quietly ../../configure --enable-werror "$@"
}

source_state() {
    find "$work/source" -name _build -prune -o -printf '%p %T@\n'
}

the_tarball_installs_by_destdir() (
    mkdir -p source/_build/sub && tar -xzf source.tar.gz -C source --strip-components 1 &&
        source_state >before && cd source/_build/sub && configure --prefix="$work/of-tarball" &&
        quietly make install DESTDIR="$work/stage" && ! test -e "$work/of-tarball" &&
        ! grep -rl "$work/stage" "$work/stage" && cp -a "$work/stage$work/of-tarball" "$work"
)

uninstall_leaves_only_what_is_not_ours() {
    foreign=$work/stage$work/of-tarball/lib/twinop/mine.so
    touch "$foreign" && quietly make -C source/_build/sub uninstall DESTDIR="$work/stage" &&
        find "stage$work/of-tarball" -mindepth 1 \( ! -type d -o -name '*twinop*' \) -printf '%P\n' |
        tee left && [ "$(cat left)" = "$(printf 'lib/twinop\nlib/twinop/mine.so')" ]
}

# The whole of `make check` has run already. These read the source tree, and need little else.
distcheck_passes() {
    scripts='tests/install/completion.sh tests/install/man.sh tests/library/symbols.sh'
    programs='tests/judging/test_gen tests/reports/test_merge'
    quietly make -C source/_build/sub distcheck TESTS="$scripts $programs" \
        check_PROGRAMS="$programs" DISTCHECK_CONFIGURE_FLAGS=--enable-werror &&
        grep '^# TOTAL: *[1-9]' "$work/log" && grep 'ready for distribution' "$work/log"
}

# installs_without KIND FILES: it keeps the objects of the build before, and links anew.
installs_without() (
    cd source/_build/sub && rm -rf ./*.la .libs/libtwinop.* backends/*.la &&
        configure --prefix="$work/no-$1" "--disable-$1" && quietly make install &&
        [ -z "$(find "$work/no-$1" -name "$2")" ] && make --silent installcheck
)

check "the tarball installs by DESTDIR, without the Autotools" the_tarball_installs_by_destdir
check "make uninstall leaves only what is not ours" uninstall_leaves_only_what_is_not_ours
check "neither has touched the source tree" eval 'source_state | diff before -'
check "make distcheck passes, with a few tests" distcheck_passes
check "--disable-static installs and works" installs_without static '*.a'
check "--disable-shared installs and works" installs_without shared '*.so*'
rm -rf source stage
check "the tarball's installation works without it, with clang too" \
    env CC=clang CXX=clang++ sh "$top/tests/install/installed.sh" "$work/of-tarball"
finish
