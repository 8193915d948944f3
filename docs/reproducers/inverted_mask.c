/* A false comparison of vectors is 0, so its complement is -1. Oclgrind 21.10 gives 1.
 *
 *   cc inverted_mask.c -lOpenCL && oclgrind ./a.out    exits 1 while the fault is there */
#include "reproduce.h"

int main(void)
{
    return reproduce("__kernel void k(__global int4 *p) {"
                     "    const int4 zero = as_float4(*p) == 0;"
                     "    *p = (int4)((~zero).xyz, zero.w);"
                     "}",
                     (cl_int4){{0x3f800000}}, -1);
}
