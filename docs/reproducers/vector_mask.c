/* A true comparison of vectors is -1, so subtracting it adds 1. Oclgrind 21.10 adds 255.
 *
 *   cc vector_mask.c -lOpenCL && oclgrind ./a.out    exits 1 while the first device has the fault
 */
#include "reproduce.h"

int main(void)
{
    return reproduce("__kernel void k(__global int4 *p) { *p -= *p > 3; }", (cl_int4){{5}}, 6);
}
