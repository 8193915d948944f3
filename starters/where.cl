/* @op@: @formula@
 * One work-item for each element. */

kernel void my_@op@(global const uchar *condition, global const float *a, global const float *b,
    global float *y, long size)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    y[i] = condition[i] ? a[i] : b[i];
}
