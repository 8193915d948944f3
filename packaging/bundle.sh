#!/bin/sh
# bundle.sh FOLDER LICENCE...: makes the installation in FOLDER relocatable, adds the licences of
# the libraries inside its command, and turns it into FOLDER.tar.gz. `make bundle` calls it.
set -eu
folder=$1
shift

# Each keeps the name of its folder, which tells its package.
for licence; do
    place=$folder/share/doc/twinop/licenses/$(basename "$(dirname "$licence")")
    mkdir -p "$place"
    cp "$licence" "$place" || {
        echo "name the licence files of libyaml and Jansson in BUNDLE_LICENSES" >&2
        exit 1
    }
done

mkdir -p "$folder/lib/twinop"

# No path of the build machine may stay, and that includes those of its OpenCL kit.
# shellcheck disable=SC2016 # these variables are pkg-config's
sed -i -e 's|^prefix=.*|prefix=${pcfiledir}/../..|' -e 's|^exec_prefix=.*|exec_prefix=${prefix}|' \
    -e 's|^libdir=.*|libdir=${prefix}/lib|' -e 's|^includedir=.*|includedir=${prefix}/include|' \
    -e 's| -[IL]/[^ ]*||g' "$folder/lib/pkgconfig/twinop.pc"

tar --sort=name --owner=0 --group=0 --numeric-owner --mode=u+w,go-w,a+rX -czf "$folder.tmp" "$folder"
mv "$folder.tmp" "$folder.tar.gz"
rm -rf "$folder"
echo "made $folder.tar.gz"
