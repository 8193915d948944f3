/* @op@: @formula@
 * One work-item for each pixel. @op@.yaml defines T, and SATURATE as convert_T_sat. */

kernel void my_@op@(global const T *a, global const T *b, global T *y, long size)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    y[i] = SATURATE(abs(a[i] - b[i]));
}
