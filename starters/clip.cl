/* @op@: @formula@
 * One work-item for each element. Unlike clamp, the comparisons keep a NaN. */

kernel void my_@op@(global const float *x, global float *y, long size, float low, float high)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const float raised = x[i] < low ? low : x[i];
    y[i] = raised > high ? high : raised;
}
