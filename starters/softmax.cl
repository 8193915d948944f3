/* @op@: @formula@
 * One work-item for each line of `length` elements, which lie `step` apart. */

kernel void my_@op@(global const float *x, global float *y, long lines,
    long length, long step)
{
    const long i = get_global_id(0);
    if (i >= lines)
        return;
    const long first = i / step * length * step + i % step;
    x += first;
    y += first;

    /* Taking off the greatest keeps exp from overflowing. */
    float most = -INFINITY;
    for (long n = 0; n < length; n++)
        most = fmax(most, x[n * step]);

    float sum = 0.0f;
    for (long n = 0; n < length; n++)
        sum += exp(x[n * step] - most);

    for (long n = 0; n < length; n++) {
        const float shifted = x[n * step] - most;
        y[n * step] = @expression@;
    }
}
