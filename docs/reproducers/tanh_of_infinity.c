/* The tanh of infinity is exactly 1. PoCL 3.1 gives the float below it.
 *
 *   cc tanh_of_infinity.c -lOpenCL && ./a.out    exits 1 while the first device has the fault */
#include "reproduce.h"

int main(void)
{
    return reproduce("__kernel void k(__global float4 *p) { *p = tanh(*p); }",
                     (cl_int4){{0x7f800000 /* infinity */}}, 0x3f800000 /* 1 */);
}
