/* @op@: @formula@
 * One work-item for each element of y. */

kernel void my_@op@(global const float *a, global const float *b, global float *y,
    long size, long rows, long columns, long depth)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    a += i / columns * depth;
    b += i / columns / rows * depth * columns + i % columns;
    float sum = 0.0f;
    for (long k = 0; k < depth; k++)
        sum += a[k] * b[k * columns];
    y[i] = sum;
}
