/* @op@: @formula@
 * One work-item for each element. @op@.yaml defines T, and SATURATE as convert_T_sat. */

kernel void my_@op@(global const float *x, global T *y, long size)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    /* The conversion truncates, clamps, and turns a NaN into 0. */
    y[i] = SATURATE(x[i]);
}
