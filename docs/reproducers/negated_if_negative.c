/* The compiler turns this choice into llvm.abs, which Oclgrind 21.10 cannot run, so the kernel is
 * never made.
 *
 *   cc negated_if_negative.c -lOpenCL && oclgrind ./a.out    exits 2 while the fault is there */
#include "reproduce.h"

int main(void)
{
    return reproduce("__kernel void k(__global int *p) { *p = *p < 0 ? 0 - as_uint(*p) : *p; }",
                     (cl_int4){{-7}}, 7);
}
