/* For the dataset of docs/kernels.md. A group takes a row. */
float sum_of(float part, local float *parts)
{
    parts[get_local_id(0)] = part;
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int i = 0; i < 64; i++)
        sum += parts[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    return sum;
}

kernel void norm_rows(global const T *x, global T *y, int width, float epsilon, local float *parts)
{
    x += get_group_id(0) * width;
    y += get_group_id(0) * width;
    float sum = 0, squares = 0;
    for (int i = get_local_id(0); i < width; i += 64)
        sum += x[i];
    const float mean = sum_of(sum, parts) / width;
    for (int i = get_local_id(0); i < width; i += 64)
        squares += (x[i] - mean) * (x[i] - mean);
    const float scale = rsqrt(sum_of(squares, parts) / width + epsilon);
    for (int i = get_local_id(0); i < width; i += 64)
        y[i] = (x[i] - mean) * scale;
}
