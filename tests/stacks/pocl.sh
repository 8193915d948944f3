#!/bin/sh
# Debian's pocl-opencl-icd. `make check` runs the suites on it.
. tests/stacks/common.sh

device='Portable Computing Language'
on_stack() {
    OCL_ICD_VENDORS=libpocl.so.2 "$@"
}

check_faults baselines/pocl.yaml abs_of_int_min mixed_sine tanh_of_infinity
finish
