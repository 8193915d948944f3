/* @op@: @formula@
 * One work-item for each element. @op@.yaml defines T. */

kernel void my_@op@(global const T *xs, global T *ys, long size@parameters@)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const T x = xs[i];
    ys[i] = @expression@;
}
