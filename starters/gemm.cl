/* @op@: @formula@
 * One work-item for each element of y. c has one element for each column, or is NULL. */

kernel void my_@op@(global const float *a, global const float *b, global const float *c,
    global float *y, long rows, long columns, long depth, float alpha, float beta,
    int trans_a, int trans_b)
{
    const long i = get_global_id(0);
    if (i >= rows * columns)
        return;
    const long row = i / columns, column = i % columns;
    float sum = 0.0f;
    for (long k = 0; k < depth; k++)
        sum += a[trans_a ? k * rows + row : row * depth + k] *
               b[trans_b ? column * depth + k : k * columns + column];
    y[i] = alpha * sum + (c && beta != 0.0f ? beta * c[column] : 0.0f);
}
