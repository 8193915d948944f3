/* @op@: @formula@
 * One work-item for each element.
 * Each run of `channel_size` elements is in one channel. */

kernel void my_@op@(global const float *x, global const float *scale,
    global const float *bias, global const float *mean, global const float *variance,
    global float *y, long size, long channels, long channel_size, float epsilon)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const long c = i / channel_size % channels;
    y[i] = (x[i] - mean[c]) * rsqrt(variance[c] + epsilon) * scale[c] + bias[c];
}
