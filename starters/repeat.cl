/* @op@: @formula@
 * One work-item for each element of y. The axes of x are the last `x_rank` of y's. */

kernel void my_@op@(global const float *x, global float *y, long size, int y_rank, int x_rank,
    global const long *y_shape, global const long *x_shape, global const long *x_stride)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    y_shape += y_rank - x_rank;
    long rest = i, from = 0;
    for (int axis = x_rank - 1; axis >= 0; axis--) {
        const long at = rest % y_shape[axis];
        rest /= y_shape[axis];
        from += at % x_shape[axis] * x_stride[axis];
    }
    y[i] = x[from];
}
