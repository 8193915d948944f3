/* clamp may take a vector and two scalar limits, which hold for every element. Oclgrind 21.10 reads
 * the limits of all but the first from past the scalars, so what it gives varies.
 *
 *   cc clamp_by_scalars.c -lOpenCL && oclgrind ./a.out    exits 1 while the fault is there */
#include "reproduce.h"

int main(void)
{
    return reproduce("__kernel void k(__global int4 *p) { *p = clamp(*p, -250, 250).wzyx; }",
                     (cl_int4){{0, 0, 0, -999}}, -250);
}
