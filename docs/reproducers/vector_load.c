/* Loads a vector and stores it reversed. Clover 22.3 on llvmpipe aborts the process, on an
 * assertion in LLVM 15.
 *
 *   cc vector_load.c -lOpenCL && LP_CL=1 ./a.out    aborts while the first device has the fault */
#include "reproduce.h"

int main(void)
{
    return reproduce("__kernel void k(__global int *p) { vstore4(vload4(0, p).wzyx, 0, p); }",
                     (cl_int4){{1, 2, 3, 4}}, 4);
}
