// qs16 to f16, with a scale and a zero point for each channel.
kernel void dequantize(global const short *x, global half *y, global const float *scales,
                       global const int *zeros, int count, int channels, int channel_size)
{
    int i = get_global_id(0), channel = i / channel_size % channels;
    if (i < count)
        vstore_half((x[i] - zeros[channel]) * scales[channel], i, y);
}
