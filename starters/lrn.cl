/* @op@: @formula@
 * One work-item for each element.
 * Each run of `channel_size` elements is in one channel. */

kernel void my_@op@(global const float *x, global float *y, long size, long channels,
    long channel_size, long span, float alpha, float beta, float bias)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const long channel = i / channel_size % channels;
    const long before = min(channel, (span - 1) / 2), after = min(channels - 1 - channel, span / 2);
    float squares = 0.0f;
    for (long n = -before; n <= after; n++)
        squares += x[i + n * channel_size] * x[i + n * channel_size];
    y[i] = x[i] / pow(bias + alpha / span * squares, beta);
}
