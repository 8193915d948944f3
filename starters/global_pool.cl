/* @op@: @formula@
 * One work-item for each channel of each batch, which has `length` elements. */

kernel void my_@op@(global const float *x, global float *y, long size, long length)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    float total = @start@;
    for (long n = 0; n < length; n++) {
        const float value = x[i * length + n];
        total = @next@;
    }
    y[i] = @result@;
}
