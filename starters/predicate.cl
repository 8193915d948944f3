/* @op@: @formula@
 * One work-item for each element. */

kernel void my_@op@(global const float *xs, global uchar *ys,
    long size@parameters@)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const float x = xs[i];
    ys[i] = @expression@;
}
