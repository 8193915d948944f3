// A fixed grid strides over the tensor, and the zero point is subtracted as a float.
kernel void dequantize(global const uchar *x, global float *y, int count, float scale, float zero)
{
    for (int i = get_global_id(0); i < count; i += get_global_size(0))
        y[i] = scale * (x[i] - zero);
}
