/* @op@: @formula@
 * One work-item for each element of y. Its line has `length` elements, which lie `step` apart. */

kernel void my_@op@(global const float *x, global float *y,
    long size, long length, long step)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    x += i / step * length * step + i % step;
    float total = @start@;
    for (long n = 0; n < length; n++) {
        const float value = x[n * step];
        total = @next@;
    }
    y[i] = @result@;
}
