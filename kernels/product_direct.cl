/* A product with no reuse: a work-item sums one row of one strip. It serves the portable variant,
 * depthwise convolutions, and a vector times a matrix whose rows are contiguous. For that a GPU
 * deals the depth out to SLICES work-items. */
#include "kernels/product/operands.cl"

#define ACROSS (GROUP / SLICES)

KERNEL void product_direct(PARAMETERS)
{
    BEGIN_TASK(task);
    const struct product *p = &task.p;
    const int lane = (int)get_local_id(0), slice = lane / ACROSS;
    long row = task.part * ACROSS + lane % ACROSS;
    const struct strip strip = find_strip(p, take_digit(&row, count_strips(p, WIDTH)), WIDTH);
    const struct coding ours = left_coding(&task, row);
    const struct coding theirs = right_coding(&task, strip.column, strip.count);

    numbers sums = 0;
    if (row < p->rows)
        FOR_EACH_TAP(p) {
            const struct meeting meeting = meet(p, &strip, tap);
            __global const BITS(T) *factors = task.left + row * p->left_row + meeting.left;
            for (long depth = slice; depth < p->depth; depth += SLICES)
                sums += numbers_of((stored)factors[depth * p->left_depth], ours) *
                        load_across(&task, meeting, depth, theirs);
        }
#if SLICES > 1
    __local numbers shared[GROUP];
    shared[lane] = sums;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (slice)
        return;
    for (int other = lane + ACROSS; other < GROUP; other += ACROSS)
        sums += shared[other];
#endif
    finish(&task, row, &strip, sums);
}

/* lint: 4 -DT=f16 -DY=f16 -DWHOLE=0 -DSLIDING=2 -DSLICES=1 */
/* lint: 4 -DT=u8 -DY=u8 -DWHOLE=1 -DSLIDING=2 -DSLICES=GROUP */
