#!/bin/sh
# The tests under AddressSanitizer, LeakSanitizer and UndefinedBehaviorSanitizer, and those of threads
# under ThreadSanitizer. It comes after `make check`, whose kernels PoCL then has in its cache.
# ALL_TESTS=1 leaves nothing out.
. tests/stacks/common.sh

top=$PWD
export CK_TIMEOUT_MULTIPLIER=4
reports=$work/reports
address='-fsanitize=address,undefined -fno-sanitize-recover=all'
thread=-fsanitize=thread

# For their time, which goes on kernels, on starting the command, or on long searches.
# test_page_limits bounds its own memory, which ASan's would exceed.
left_out='\.sh$
backends/test_plugins
causes/test_(baseline_writer|causes)$
command/test_(case_round_trip|dataset)
failing/test_(command|disk)
families/test_products
faults/test_(bad_devices|flakes|resume)
html/test_page_limits
kernels/test_(block|own_operators|running)
mutate/test_command
repro/
shrink/test_(command|least)
tuning/test_(bench|tune)'

mkdir "$work/vendors" && cp /etc/OpenCL/vendors/pocl.icd "$work/vendors"
export OCL_ICD_VENDORS="$work/vendors"

# A worker's death may be just what a test expects, and its output is not shown, so reports go to
# files. GCC's UBSan sends only its summary there. The tests preload drivers, ask for too much memory
# and crash workers on purpose.
export ASAN_OPTIONS="log_path=$reports/r:log_exe_name=1:verify_asan_link_order=0"
ASAN_OPTIONS=$ASAN_OPTIONS:allocator_may_return_null=1:handle_segv=0
# GCC 12's LeakSanitizer now and then misreads the thread-local blocks of a driver, and crashes.
ASAN_OPTIONS=$ASAN_OPTIONS:intercept_tls_get_addr=0
export UBSAN_OPTIONS="log_path=$reports/r:log_exe_name=1:print_summary=1:report_error_type=1"
export LSAN_OPTIONS="suppressions=$top/tests/stacks/leaks.txt:print_suppressions=0"
export TSAN_OPTIONS="log_path=$reports/r:suppressions=$top/tests/stacks/races.txt"

# clean COMMAND...: it succeeds, and none of its processes makes a report.
clean() {
    rm -rf "$reports" && mkdir "$reports" || return
    "$@"
    status=$?
    ! grep -rlE 'SUMMARY|ERROR|FATAL' "$reports" | xargs -r cat | grep . && [ "$status" = 0 ]
}

# GCC 12's runtimes cannot start where addresses are as random as recent kernels may make them.
steady() {
    if setarch -R true 2>/dev/null; then setarch -R "$@"; else "$@"; fi
}

# notices FLAGS FAULT WORDS: the fault is in a child, whose end nobody heeds.
notices() {
    # shellcheck disable=SC2086 # several flags
    ${CC:-cc} $1 -pthread tests/failing/planted.c -o "$work/planted" &&
        clean steady "$work/planted" none && 
        ! clean steady "$work/planted" "$2" >"$work/said" &&
        grep "$3" "$work/said"
}

# build FOLDER FLAGS TARGET...
build() {
    mkdir "$work/$1" && cd "$work/$1" &&
        "$top/configure" --quiet --disable-shared --disable-dependency-tracking \
            CFLAGS="-O1 -g1 $2" && shift 2 && make -s embedded_kernels.c embedded_datasets.c &&
        make -s "$@"
}

# passes TEST: as `make check` would run it. A script may skip for want of a shared library.
passes() {
    stem=${1%.sh}
    steady make -s "$stem.log" >/dev/null && grep -q '^:recheck: no' "$stem.trs" &&
        { [ "$stem" != "$1" ] || grep -q '^:test-result: PASS' "$stem.trs"; } && return
    grep -v -e '^ok' -e '^PASS' "$stem.log"
    return 1
}

list_tests() {
    # shellcheck disable=SC2016 # for make
    printf 'list:\n\t@echo $(TESTS)\n' | make -s -f Makefile -f - list | tr ' ' '\n' |
        if [ "${ALL_TESTS:-}" ]; then cat; else grep -vE "$left_out"; fi
}

check "a write past a block is noticed" notices "$address" overflow heap-buffer-overflow
check "a leak is noticed" notices "$address" leak 'detected memory leaks'
check "a signed overflow is noticed" notices "$address" undefined signed-integer-overflow
check "a race is noticed" notices "$thread" race 'data race'

check "it builds with ThreadSanitizer" build thread "$thread" libtwinop.la
for test in tests/failing/test_races tests/failing/test_threads; do
    check "$test has no race" clean passes "$test"
done

check "it builds with the other sanitizers" build address "$address" check check_PROGRAMS= TESTS=
for test in $(list_tests); do
    check "$test is clean" clean passes "$test"
done
check "the smoke suite is clean" clean steady ./twinop validate --suite smoke --jobs 1
finish
