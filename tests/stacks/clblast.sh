#!/bin/sh
# Another library's SGEMM, which sums in another order, passes our cases: Debian's CLBlast on PoCL.
. tests/stacks/common.sh

device='Portable Computing Language'
on_stack() {
    OCL_ICD_VENDORS=libpocl.so.2 "$@" --backend "${TWINOP%/*}/examples/clblast_backend.so"
}

deep_cases_ran() {
    grep 'a.shape=5x16384.*"status":"pass"' "$report"
}

check "gemm's cases pass" validate --op gemm
check "those that are 16384 deep are among them" deep_cases_ran
finish
