/* @op@: @formula@
 * One work-item for each pixel. @op@.yaml clears y first. */

kernel void my_@op@(global const uchar *x, global uint *y, long size, long image_size@parameters@)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const long value = x[i] - offset;
    if (value >= 0 && value < range)
        atomic_inc(y + i / image_size * bins + value * bins / range);
}
