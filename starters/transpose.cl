/* @op@: @formula@
 * One work-item for each element of y. An empty list is NULL. */

kernel void my_@op@(global const float *x, global float *y, long size, int rank,
    global const long *y_shape, global const long *x_stride, global const long *perm)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    long rest = i, from = 0;
    for (int axis = rank - 1; axis >= 0; axis--) {
        const long at = rest % y_shape[axis];
        rest /= y_shape[axis];
        from += at * x_stride[perm ? (perm[axis] + rank) % rank : rank - 1 - axis];
    }
    y[i] = x[from];
}
