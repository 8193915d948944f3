// A scale and a zero point for each channel; the zero point is added as a float.
kernel void quantize(global const float *x, global char *y, global const float *scales,
                     global const int *zeros, int count, int channels, int channel_size)
{
    int i = get_global_id(0);
    if (i >= count)
        return;
    int channel = i / channel_size % channels;
    float steps = isnan(x[i]) ? 0 : rint(x[i] / scales[channel]);
    y[i] = clamp(steps + zeros[channel], -128.0f, 127.0f);
}
