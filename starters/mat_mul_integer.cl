/* @op@: @formula@
 * One work-item for each element of y. */

kernel void my_@op@(global const A *a, global const B *b, global int *y,
    long size, long rows, long columns, long depth, int a_zero, int b_zero)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    a += i / columns * depth;
    b += i / columns / rows * depth * columns + i % columns;
    uint sum = 0;
    for (long k = 0; k < depth; k++)
        sum += (a[k] - a_zero) * (b[k * columns] - b_zero);
    y[i] = as_int(sum);
}
