__kernel void row_sum(__global const float *x, __global float *y, int width)
{
    const size_t row = get_global_id(0);
    float sum = 0;
    for (int i = 0; i < width; i++)
        sum += x[row * width + i];
    y[row] = sum;
}
