/* @op@: @formula@
 * One work-item for each element. */

kernel void my_@op@(global const float *x, global float *y, long size, long height, long width,
    int upper, long k)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const long diagonal = i % width - i / width % height;
    y[i] = (upper ? diagonal >= k : diagonal <= k) ? x[i] : 0.0f;
}
