/* With a third operand of 0, mad_sat is a product that saturates. Rusticl and Clover 22.3 make
 * -2^32 * 0 the least long; Intel's CPU runtime 2026.2 and Oclgrind 21.10 let 2^32 * 2^31 wrap.
 * Each right result counts 1.
 *
 *   cc saturated_product.c -lOpenCL && ./a.out    exits 1 while the first device has the fault */
#include "reproduce.h"

int main(void)
{
    return reproduce("__kernel void k(__global int *p) {"
                     "  const long zero = p[1], large = (long)p[2] << 32;"
                     "  *p = (mad_sat(p[0] * large, zero, zero) == 0) +"
                     "       (mad_sat(large, large / 2, zero) == LONG_MAX);"
                     "}",
                     (cl_int4){{-1, 0, 1}}, 2);
}
