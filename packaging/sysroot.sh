#!/bin/sh
# sysroot.sh ARCH DIR [PACKAGE ...]: unpacks into DIR the Debian packages of another architecture
# that twinop and its tests link to, any others that are named, and what those depend on.
# apt gets a state of its own, so this needs no root and changes nothing outside DIR.
set -eu
[ $# -ge 2 ] || { echo "usage: $0 ARCH DIR [PACKAGE ...]" >&2 && exit 2; }
arch=$1
mkdir -p "$2"
root=$(cd "$2" && pwd)
shift 2

state=$root/.apt
mkdir -p "$state/lists/partial" "$state/archives/partial"
: >"$state/status"

private_apt() {
    apt-get -qq -o APT::Architecture="$arch" -o APT::Architectures="$arch" \
        -o Dir::State="$state" -o Dir::State::status="$state/status" -o Dir::Cache="$state" "$@"
}

private_apt update
private_apt install --download-only --no-install-recommends \
    check libjansson-dev libmpfr-dev libyaml-dev ocl-icd-opencl-dev "$@"
for package in "$state"/archives/*.deb; do
    dpkg-deb --extract "$package" "$root"
done
rm -rf "$state"

# An absolute link would lead to this machine's own files.
find "$root" -type l -lname '/*' -exec sh -c \
    'for link; do ln -sfnr "$0$(readlink "$link")" "$link"; done' "$root" {} +
