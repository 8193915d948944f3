/* @op@: @formula@
 * One work-item for each pixel. @op@.yaml defines T. */

kernel void my_@op@(global const T *x, global uchar *y, long size@parameters@)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const bool holds = type_range ? lower <= x[i] && x[i] <= upper : x[i] > value;
    y[i] = holds ? true_value : false_value;
}
