#!/bin/sh
# bundle.sh ARCHIVE: tries what `make bundle` wrote in a root that has only libc and the OpenCL
# loader, and then, moved to a path with spaces, on this machine's device.
top=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=tests/stacks/common.sh
. "$top/tests/stacks/common.sh"

root=$work/root
mkdir -p "$root/opt" "$root/proc" "$root/tmp" "$root/dev" && tar -xzf "$1" -C "$root/opt" &&
    mv "$root"/opt/twinop-* "$root/opt/a bundle" || exit 1
bundle="$root/opt/a bundle"

# The libraries of a program that uses just those.
echo 'int main(void) { return 0; }' |
    cc -x c - -o "$work/least" -Wl,--no-as-needed -lOpenCL -lm &&
    ldd "$work/least" | grep -o '/[^ ]*' | xargs cp --parents --dereference -t "$root" &&
    cc -shared -fPIC -I"$bundle/include" "$bundle/share/doc/twinop/examples/plain_backend.c" \
        -o "$bundle/lib/twinop/plain.so" || exit 1

# A mount namespace of its own gives the root a /proc, and needs no privilege.
# shellcheck disable=SC2016 # for the inner shell
in_root() {
    env -u TMPDIR unshare --map-root-user --mount sh -c 'mount --rbind /proc "$0/proc" &&
        mount --rbind /dev "$0/dev" && exec unshare --root "$0" "$@"' "$root" "$@"
}

bare() {
    in_root '/opt/a bundle/bin/twinop' "$@"
}

the_root_lacks_the_libraries() {
    echo 'int main(void) { return 0; }' |
        cc -x c - -o "$root/tmp/needy" -Wl,--no-as-needed "$1" &&
        in_root /tmp/needy 2>&1 | grep 'cannot open shared object'
}

a_module_runs_and_is_reported() {
    bare validate --backend plain --op copy --op greater --suite smoke --report /tmp/run.jsonl &&
        bare report /tmp/run.jsonl --report /tmp/run.xml && grep '<testcase' "$root/tmp/run.xml"
}

it_says_that_there_is_no_driver() {
    exits 2 bare validate --suite smoke >"$work/said" 2>&1 && grep -i 'no .*device' "$work/said"
}

it_hides_what_it_holds() {
    nm -D --defined-only "$bundle/bin/twinop" >"$work/names" && grep -w tw_compute "$work/names" &&
        ! grep -E ' (json|yaml)_' "$work/names"
}

it_has_the_licences() {
    for library in libjansson libyaml; do
        grep 'Permission is hereby granted' "$bundle/share/doc/twinop/licenses/$library"*/* || return
    done
}

no_file_has_a_search_path() {
    readelf -d "$bundle/bin/twinop" "$bundle"/lib/*.so "$bundle"/lib/twinop/*.so >"$work/dynamic" &&
        ! grep -E 'RPATH|RUNPATH' "$work/dynamic"
}

check "the bare root has no libyaml" the_root_lacks_the_libraries -lyaml
check "the bare root has no Jansson" the_root_lacks_the_libraries -ljansson
check "there it checks the references against the shipped datasets" \
    bare validate --device reference --suite smoke
check "there it finds a module by name, runs it, and writes reports" a_module_runs_and_is_reported
check "there it says that there is no device" it_says_that_there_is_no_driver
check "it exports its own functions, and not those of libyaml or Jansson" it_hides_what_it_holds
check "it has their licences" it_has_the_licences
check "no file has a library search path" no_file_has_a_search_path

mv "$bundle" "$work/moved again" && ln -s "$work/moved again/bin/twinop" "$work/link" || exit 1
check "moved, it is a whole installation" sh "$top/tests/install/installed.sh" "$work/moved again"
check "through a link, it runs its OpenGL ES module" \
    "$work/link" validate --backend gles --no-skips --case 'copy shape=3x4'
finish
