/* The sine of 0.001 is 0.001, to three places, whatever else is in the vector. PoCL 3.1 and 7.1
 * give 0.008 beside an element of 2^23 or more. cos and tan go wrong alike.
 *
 *   cc mixed_sine.c -lOpenCL && ./a.out    exits 1 while the first device has the fault */
#include "reproduce.h"

int main(void)
{
    return reproduce("__kernel void k(__global int4 *p) {"
                     "    *p = convert_int4_rte(1000 * sin(as_float4(*p)));"
                     "}",
                     (cl_int4){{0x3a83126f /* 0.001 */, 0x4b095440 /* 9000000 */}}, 1);
}
