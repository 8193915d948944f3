#!/bin/sh
# The cross build of docs/install.md: its bundle, and under qemu-user the suites that need no device.
# ALL_SUITES=1 adds the slow ones. Run it from the top of a source tree that has `configure`, with
# TWINOP naming this machine's command.
top=$PWD
# shellcheck source=tests/stacks/common.sh
. tests/stacks/common.sh
# shellcheck source=tests/install/common.sh
. tests/install/common.sh

root=$work/root
mkdir "$work/build" && cd "$work/build" || exit 1

# Optimized, since that is where a compiler would fuse a product and a sum.
it_builds() {
    quietly "$top/configure" --enable-werror --host=aarch64-linux-gnu CFLAGS=-O2 \
        CC="aarch64-linux-gnu-gcc --sysroot=$root" EMULATOR="qemu-aarch64 -L $root" \
        PKG_CONFIG_LIBDIR="$root/usr/lib/aarch64-linux-gnu/pkgconfig" && quietly make
}

the_bundle_runs_on_libc_and_the_loader() {
    quietly make bundle BUNDLE_LICENSES="$root/usr/share/doc/libjansson-dev/copyright \
        $root/usr/share/doc/libyaml-dev/copyright" && tar -xzf twinop-*-aarch64-linux-gnu.tar.gz &&
        mv twinop-*-linux-gnu bundle && mkdir -p bare/lib &&
        cp "$root"/lib/aarch64-linux-gnu/ld-linux-aarch64.so.1 "$root"/lib/aarch64-linux-gnu/lib[cm].so.6 \
            "$root/usr/lib/aarch64-linux-gnu/libOpenCL.so.1" bare/lib &&
        ! grep -F "$root" bundle/lib/pkgconfig/twinop.pc && bundled --version
}

bundled() {
    qemu-aarch64 -L bare bundle/bin/twinop "$@"
}

# A plug-in in plain C takes the place of a device.
verdicts_are_as_on_this_machine() {
    set -- validate --suite smoke --op copy --op dequantize --op greater --backend
    cc -shared -fPIC -I"$top/include" "$top/examples/plain_backend.c" -o native.so &&
        "$TWINOP" "$@" ./native.so --report native.tap &&
        bundled "$@" examples/plain_backend.so --report emulated.tap &&
        grep '^ok' native.tap >native && grep -v SKIP native && grep '^ok' emulated.tap | diff native -
}

the_suites_pass() {
    [ -n "${ALL_SUITES:-}" ] || set -- slow_deviceless_tests=
    quietly make check-deviceless "$@" || { grep -h '^not ok' test-suite.log && false; } &&
        grep '^# PASS: *[1-9]' "$work/log"
}

check "a sysroot is unpacked" sh "$top/packaging/sysroot.sh" arm64 "$root"
check "it builds for aarch64" it_builds
check "the bundle runs on libc and the OpenCL loader alone" the_bundle_runs_on_libc_and_the_loader
check "its cases and verdicts are those of this machine" verdicts_are_as_on_this_machine
check "the suites that need no device pass under qemu-user" the_suites_pass
finish
