/* A saturating conversion takes NaN to 0. Mesa 22.3 and Oclgrind 21.10 give INT_MIN.
 *
 *   cc nan_to_int.c -lOpenCL && ./a.out    exits 1 while the first device has the fault */
#include "reproduce.h"

int main(void)
{
    return reproduce("__kernel void k(__global int *p) { *p = convert_int_sat_rte(as_float(*p)); }",
                     (cl_int4){{0x7fc00000}}, 0);
}
