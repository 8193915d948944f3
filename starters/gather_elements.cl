/* @op@: @formula@
 * One work-item for each element of y. @op@.yaml defines INDEX. */

kernel void my_@op@(global const float *x, global const INDEX *indices, global float *y,
    long size, int rank, global const long *y_shape, global const long *x_stride,
    int gathered, long length)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const long index = indices[i] < 0 ? indices[i] + length : indices[i];
    if (index < 0 || index >= length) {
        y[i] = 0.0f;
        return;
    }
    long rest = i, from = 0;
    for (int axis = rank - 1; axis >= 0; axis--) {
        const long at = rest % y_shape[axis];
        rest /= y_shape[axis];
        from += (axis == gathered ? index : at) * x_stride[axis];
    }
    y[i] = x[from];
}
