#!/bin/sh
# The Python package, installed by pip over an installed library; and its checks of other libraries.
. tests/stacks/common.sh
build=$(dirname "$TWINOP")
prefix=$work/root/usr/local
python=$work/venv/bin/python
export OCL_ICD_VENDORS=libpocl.so.2 OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
export PYTHONPYCACHEPREFIX="$work/bytecode"
unset PYTHONDONTWRITEBYTECODE PYTHONPATH

# pip builds in the folder that it is given. The versions are those of docs/peers.md.
install() {
    make -s -C "$build" install DESTDIR="$work/root" prefix=/usr/local && cp -R python "$work/source" &&
        /usr/bin/python3 -m venv "$work/venv" &&
        "$python" -m pip install --quiet --no-compile "$work/source" pytest ml_dtypes \
            numpy==2.4.6 onnx==1.24.0 onnxruntime==1.32.0
}

# with VARIABLE=VALUE... COMMAND...
with() {
    env -u TWINOP PATH=/usr/bin:/bin "$@"
}

installed() {
    with PATH="$prefix/bin:$PATH" "$python" "$@"
}

# finds FOLDER VARIABLE=VALUE...: the library is that folder's, and a check runs.
finds() {
    folder=$1
    shift
    with "$@" "$python" -c 'import numpy, twinop
print(twinop.locate.library(), twinop.check(numpy.negative, "neg", case="neg shape=3"))' | grep -F "$folder/libtwinop"
}

a_miss_says_what_to_do() {
    exits 1 with PATH="$work" "$python" -c 'import twinop; twinop.operators()' 2>"$work/error" &&
        grep 'make install' "$work/error"
}

# agrees PEER COUNT: on so many of the peer's operators, from each family in turn.
agrees() {
    operators=$(installed -c 'import sys, twinop, twinop.peers.peer as peers
for op in peers.load(sys.argv[1]).adapters: print(op, twinop.operator(op).family)' "$1" | choose "$2") &&
        with_operators "$operators" installed -m twinop.peers "$1" --jobs 1 --most-elements 20000
}

a_difference_fails_unless_it_is_known() {
    exits 1 installed -m twinop.peers numpy --raw --case 'cum_sum dtype=f16 x.values=-1,0.1,1' >"$work/raw" &&
        grep 'least case: cum_sum' "$work/raw"
}

check "pip installs it over the installed library" install
check "it finds a prefix on the PATH" finds "$prefix/lib" PATH="$prefix/bin"
check "it finds a prefix by pkg-config" \
    finds "$prefix/lib" PKG_CONFIG_PATH="$prefix/lib/pkgconfig" PKG_CONFIG_SYSROOT_DIR="$work/root"
check "it finds a build tree by \$TWINOP" finds .libs TWINOP="$TWINOP"
check "a miss says what to do" a_miss_says_what_to_do
for suite in run check docs; do
    check "python/tests/test_$suite.py" \
        installed -m pytest -q -p no:cacheprovider --tb=short "python/tests/test_$suite.py"
done
check "NumPy agrees but for its known differences" agrees numpy 12
check "ONNX Runtime agrees but for its known differences" agrees onnxruntime 10
check "a difference fails unless it is known" a_difference_fails_unless_it_is_known
finish
