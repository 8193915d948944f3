/* @op@: @formula@
 * One work-item for each row of `width` elements, in which each channel has `channel_size`. */

kernel void my_@op@(global const float *x, global const float *scale,
    global const float *bias, global float *y, long rows, long width, long channels,
    long channel_size, float epsilon)
{
    const long i = get_global_id(0);
    if (i >= rows)
        return;
    x += i * width;
    y += i * width;

    float sum = 0.0f;
    for (long n = 0; n < width; n++)
        sum += x[n];
    const float mean = sum / width;

    /* A second pass, since E[x * x] - mean * mean cancels when the mean is large. */
    float squares = 0.0f;
    for (long n = 0; n < width; n++)
        squares += (x[n] - mean) * (x[n] - mean);
    const float inverse = rsqrt(squares / width + epsilon);

    for (long n = 0; n < width; n++) {
        const long channel = (i * width + n) / channel_size % channels;
        y[n] = (x[n] - mean) * inverse * scale[channel] + bias[channel];
    }
}
