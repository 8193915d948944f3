/* @op@: @formula@
 * One work-item for each element. @op@.yaml defines T.
 * Each run of `channel_size` elements has a scale and a zero point; per tensor there is one run. */

kernel void my_@op@(global const T *x, global float *y, long size,
    global const float *scales, global const int *zeros, long channels, long channel_size@parameters@)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const long channel = i / channel_size % channels;
    y[i] = (x[i] - zeros[channel]) * scales[channel];
}
