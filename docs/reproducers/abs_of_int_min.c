/* abs gives an unsigned result, so abs(INT_MIN) is 2^31 and the least of that and INT_MAX is
 * INT_MAX. PoCL 3.1 and 7.1 drop the min.
 *
 *   cc abs_of_int_min.c -lOpenCL && ./a.out    exits 1 while the first device has the fault */
#include "reproduce.h"

int main(void)
{
    return reproduce("__kernel void k(__global int *p) { *p = min(abs(*p), (uint)INT_MAX); }",
                     (cl_int4){{CL_INT_MIN}}, CL_INT_MAX);
}
