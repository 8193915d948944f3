/* @op@: @formula@
 * One work-item for each element of y. The lists have `count` numbers; an empty one is NULL. */

kernel void my_@op@(global const float *x, global float *y, long size, int rank,
    global const long *y_shape, global const long *x_shape, global const long *x_stride,
    int count, global const long *starts, global const long *axes, global const long *steps)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    long rest = i, from = 0;
    for (int axis = rank - 1; axis >= 0; axis--) {
        long at = rest % y_shape[axis];
        rest /= y_shape[axis];
        for (int n = 0; n < count; n++) {
            if ((axes ? (axes[n] + rank) % rank : n) != axis)
                continue;
            const long start = starts[n] < 0 ? starts[n] + x_shape[axis] : starts[n];
            at = clamp(start, 0L, x_shape[axis] - 1) + at * (steps ? steps[n] : 1);
        }
        from += at * x_stride[axis];
    }
    y[i] = x[from];
}
