/* @op@: @formula@
 * One work-item for each element of y. `pads` has twice `count` numbers; an empty list is NULL. */

long wrapped(long at, long length)
{
    return (at % length + length) % length;
}

long reflected(long at, long length)
{
    const long period = max(2 * (length - 1), 1L), place = wrapped(at, period);
    return min(place, period - place);
}

kernel void my_@op@(global const float *x, global float *y, long size, int rank,
    global const long *y_shape, global const long *x_shape, global const long *x_stride,
    int count, global const long *pads, global const long *axes, float constant_value,
    int reflect, int edge, int wrap)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    bool outside = false;
    long rest = i, from = 0;
    for (int axis = rank - 1; axis >= 0; axis--) {
        long at = rest % y_shape[axis];
        rest /= y_shape[axis];
        for (int n = 0; n < count; n++) {
            if ((axes ? (axes[n] + rank) % rank : n) != axis)
                continue;
            /* A negative pad crops first. */
            const long cropped = max(-pads[n], 0L);
            const long kept = x_shape[axis] - cropped - max(-pads[count + n], 0L);
            at -= max(pads[n], 0L);
            if (reflect)
                at = reflected(at, kept);
            else if (edge)
                at = clamp(at, 0L, kept - 1);
            else if (wrap)
                at = wrapped(at, kept);
            outside |= at < 0 || at >= kept;
            at += cropped;
        }
        from += at * x_stride[axis];
    }
    y[i] = outside ? constant_value : x[from];
}
