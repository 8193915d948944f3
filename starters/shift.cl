/* @op@: @formula@
 * One work-item for each element. @op@.yaml defines T. `zero` is 0 unless x is quantized. */

kernel void my_@op@(global const T *x, global T *y, long size, long width, int zero@parameters@)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    y[i] = i % width < by ? (T)zero : x[i - by];
}
