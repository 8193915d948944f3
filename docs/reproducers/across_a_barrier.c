/* Intel's CPU runtime 2026.2 loses a value that is subtracted in branches on both sides of a
 * barrier. With one more such branch it aborts, in its pass
 * sycl-kernel-reduce-cross-barrier-values.
 *
 *   cc across_a_barrier.c -lOpenCL && ./a.out    exits 1 while the first device has the fault */
#include "reproduce.h"

int main(void)
{
    return reproduce("__kernel void k(__global float *p) {"
                     "  const int i = get_local_id(0);"
                     "  const float c = p[0] + i, x = p[2];"
                     "  float sum = 0;"
                     "  if (i < 2) sum += x * x - c;"
                     "  barrier(CLK_GLOBAL_MEM_FENCE);"
                     "  if (i > 998) p[2] = p[1] * x - c;"
                     "  if (i == 0) p[0] = p[2] * x - c + sum;"
                     "}",
                     (cl_int4){{0x40400000 /* 3 */}}, (cl_int)0xc0c00000 /* -6 */);
}
