/* A negative int is still below 0 as a long. Rusticl 22.3 says that it is not, and so `select` and
 * `?:` take a widened mask for false.
 *
 *   cc widened_sign.c -lOpenCL && ./a.out    exits 1 while the fault is there */
#include "reproduce.h"

int main(void)
{
    return reproduce("__kernel void k(__global int *p) { *p = (long)*p < 0; }", (cl_int4){{-1}}, 1);
}
