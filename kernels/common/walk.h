/* Which elements a launch visits, and how they are dealt to work-items. The host and the kernels
 * both compile this file; every field is 64 bits wide so that they lay it out alike. */
#ifndef KERNELS_WALK_H
#define KERNELS_WALK_H

#ifdef __OPENCL_C_VERSION__
typedef long walk_int;
#else
#include <stdint.h>
typedef int64_t walk_int;
#define WALK_OPERANDS 10 /* the most that fit OpenCL's 1024 bytes of arguments */
#endif

#define WALK_AXES 8

struct walk_operand {
    walk_int offset;
    walk_int stride[WALK_AXES];
};

/* Axes go from the innermost out, and contiguous ones are already merged. A row is the first
 * `row_axes` of them. Each row is cut into parts, and each part is shared by some lanes:
 * neighbouring work-items of one group. */
struct walk {
    walk_int rank, row_axes;
    walk_int shape[WALK_AXES];
    walk_int first_row, rows;
    walk_int length;     /* of a row */
    walk_int begin, end; /* the columns that may be written */
    walk_int parts, part_length;
    walk_int lanes_log2;
    /* The kernel's operands in order. The host passes only as many as the kernel has. */
    struct walk_operand operand[WALK_OPERANDS];
};

#endif
