/* @op@: @formula@
 * One work-item for each element. @op@.yaml defines T. */

kernel void my_@op@(global const T *as, global const T *bs, global T *ys,
    long size@parameters@)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const T a = as[i], b = bs[i];
    ys[i] = @expression@;
}
