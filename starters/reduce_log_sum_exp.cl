/* @op@: @formula@
 * One work-item for each element of y. Its line has `length` elements, which lie `step` apart. */

kernel void my_@op@(global const float *x, global float *y,
    long size, long length, long step)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    x += i / step * length * step + i % step;

    /* Taking off the greatest keeps exp from overflowing, but an infinity would leave NaN. */
    float most = -INFINITY;
    for (long n = 0; n < length; n++)
        most = fmax(most, x[n * step]);
    const float shift = isinf(most) ? 0.0f : most;

    float sum = 0.0f;
    for (long n = 0; n < length; n++)
        sum += exp(x[n * step] - shift);
    y[i] = shift + log(sum);
}
