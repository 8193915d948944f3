#!/bin/sh
# Rusticl on llvmpipe, from Debian's mesa-opencl-icd.
. tests/stacks/common.sh

device=rusticl
on_stack() {
    OCL_ICD_VENDORS=libRusticlOpenCL.so.1 RUSTICL_ENABLE=llvmpipe "$@"
}

check "smoke passes in operators of each family" \
    with_operators "$("$TWINOP" ops | choose 14)" validate --suite smoke --no-skips
check "portable fits kernels that allow only 32 work-items" validate --no-skips \
    --case 'shift by=3 shape=3x1000 inplace=x variant=portable' \
    --case 'mean_stddev_norm shape=3x70001 variant=portable'
check_faults baselines/rusticl.yaml long_loop nan_to_int saturated_product widened_sign
finish
