/* y = (x - mean) / sqrt(variance + epsilon), with one work-item for each row.
 * This kernel has three bugs, which docs/tutorial.md finds and mends. */
kernel void norm(global const float *x, global float *y, int width, float epsilon)
{
    x += get_global_id(0) * width;
    y += get_global_id(0) * width;

    float sum = 0.0f;
    for (int i = 0; i < width; i++)
        sum += x[i];
    const float mean = sum / width;

    float squares = 0.0f;
    for (int i = 0; i < width; i++)
        squares += x[i] * x[i];
    const float variance = squares / width - mean * mean;
    const float scale = rsqrt(variance + eps);

    int i = 0;
    for (; i + 4 <= width; i += 4)
        vstore4((vload4(0, x + i) - mean) * scale, 0, y + i);
}
