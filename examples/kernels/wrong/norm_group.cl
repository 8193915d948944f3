// Tree sums with 64 work-items for each row. Each -D plants one bug; with none it is right.
float group_mean(float mine, int n, local float *parts)
{
    int me = get_local_id(0);
    parts[me] = mine;
    for (int step = 32; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < step)
            parts[me] += parts[me + step];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = parts[0];
#ifndef MISSING_BARRIER
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
    return sum / n;
}

kernel void normalize_rows(global const float *x, global float *y, int n)
{
    local float parts[64];
    int me = get_local_id(0);
    x += get_group_id(0) * n;
    y += get_group_id(0) * n;
    float sum = 0, squares = 0;
    for (int i = me; i < n; i += 64)
        sum += x[i];
    float mean = group_mean(sum, n, parts);
#ifdef MEAN_OF_SQUARES
    for (int i = me; i < n; i += 64)
        squares += x[i] * x[i];
    float variance = group_mean(squares, n, parts) - mean * mean;
    variance = variance < 0 ? 0 : variance;
#else
    for (int i = me; i < n; i += 64)
        squares += (x[i] - mean) * (x[i] - mean);
    float variance = group_mean(squares, n, parts);
#endif
    for (int i = me; i < n; i += 64)
        y[i] = (x[i] - mean) * rsqrt(variance + 1e-8f);
}
