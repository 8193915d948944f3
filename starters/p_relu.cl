/* @op@: @formula@
 * One work-item for each element. */

kernel void my_@op@(global const float *x, global const float *slope, global float *y, long size)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    y[i] = x[i] < 0.0f ? x[i] * slope[i] : x[i];
}
