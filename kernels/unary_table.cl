/* unary.cl for quantized bytes with one scale, on a GPU, which has no time to compute at each byte.
 * Each work-group computes all 256 results first, and then looks its elements up. */
#include "kernels/common/place.cl"
#include "kernels/unary/evaluate.cl"

/* The engine's kernel becomes a function, for the one below to call. */
#undef KERNEL
#define KERNEL INLINE
#define elementwise look_up_all
#define INPUTS(X) X(x, u8)
#define OUTPUTS(X) X(y, u8)
#define SCALARS(X) X(table, __local uchar *)
#include "kernels/engines/elementwise.cl"
#undef elementwise

APPLY
{
    ELEMENTS(uchar) each = {x};
    FOR_EACH(i, WIDTH)
        each.at[i] = table[each.at[i]];
    *y = each.all;
}

__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
elementwise(const struct walk walk, __global const uchar *x, __global uchar *y, int function,
            float a, float b, float x_scale, float x_zero, float y_scale, float y_zero)
{
    __local uchar table[UCHAR_MAX + 1];
    for (int bits = (int)get_local_id(0); bits <= UCHAR_MAX; bits += GROUP) {
        const floats result = EVALUATE_QUANTIZED(DECODE(T, (VECTOR(uchar))(uchar)bits));
        table[bits] = FIRST(ENCODE(T, QUANTIZE(T, result, y_scale, y_zero)));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    look_up_all(walk, x, y, table);
}

/* lint: 16 -DT=s8 -DFIRST_FUNCTION=15 -DLAST_FUNCTION=26 */
