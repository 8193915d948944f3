/* A sum of 200,000 ones. Mesa 22.3 on llvmpipe gives 65,535: all the loops of a work-item share
 * that many turns, and then each is left without an error.
 *
 *   cc long_loop.c -lOpenCL && ./a.out    exits 1 while the first device has the fault */
#include "reproduce.h"

int main(void)
{
    return reproduce("__kernel void k(__global int *p) {"
                     "    float sum = 0;"
                     "    for (int i = 0; i < p[0]; i++)"
                     "        sum += p[1];"
                     "    p[0] = sum;"
                     "}",
                     (cl_int4){{200000, 1}}, 200000);
}
