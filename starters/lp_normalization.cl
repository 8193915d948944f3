/* @op@: @formula@
 * One work-item for each line of `length` elements, which lie `step` apart. */

kernel void my_@op@(global const float *x, global float *y, long lines,
    long length, long step, int p)
{
    const long i = get_global_id(0);
    if (i >= lines)
        return;
    const long first = i / step * length * step + i % step;
    x += first;
    y += first;

    float sum = 0.0f;
    for (long n = 0; n < length; n++)
        sum += p == 1 ? fabs(x[n * step]) : x[n * step] * x[n * step];
    const float norm = p == 1 ? sum : sqrt(sum);

    for (long n = 0; n < length; n++)
        y[n * step] = norm == 0.0f ? 0.0f : x[n * step] / norm;
}
