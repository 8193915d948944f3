#!/bin/sh
# packages.sh build|test|ci: installs the Debian packages that this job needs and that are missing.
# On other systems it does nothing, and configure names what it lacks.
set -eu
command -v apt-get >/dev/null || exit 0

build='autoconf automake gcc libc6-dev libegl-dev libgles-dev libjansson-dev libtool libyaml-dev
    make ocl-icd-opencl-dev pkg-config pocl-opencl-icd'
test="$build check libclblast-dev libegl-mesa0 libgl1-mesa-dri libmpfr-dev libpng-dev libxml2-utils
    locales parallel perl"
ci="$test ccache chromium clang clang-format clang-tidy g++ gcc-aarch64-linux-gnu git glslang-tools
    jq libc6-dev-arm64-cross libclang-rt-14-dev libonnx-testdata mandoc mesa-opencl-icd
    oclgrind python3-onnx python3-opencv python3-pip python3-pytest python3-setuptools python3-venv
    python3-wheel qemu-user shellcheck"
case $1 in
build) wanted=$build ;;
test) wanted=$test ;;
ci) wanted=$ci ;;
esac

missing=
for package in $wanted; do
    dpkg-query --show --showformat '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "installing:$missing" >&2
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq >&2
# shellcheck disable=SC2086 # a list of words
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing >&2
