// A work-group for each row: two passes of float4 loads, each summed by strides and then by a tree.
float group_sum(float mine, local float *parts)
{
    int me = get_local_id(0);
    parts[me] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = get_local_size(0) / 2; step > 0; step /= 2) {
        if (me < step)
            parts[me] += parts[me + step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    float sum = parts[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    return sum;
}

kernel void normalize_rows(global const float4 *x, global float4 *y, int quads, local float *parts)
{
    int me = get_local_id(0), items = get_local_size(0);
    x += get_group_id(0) * quads;
    y += get_group_id(0) * quads;
    float sum = 0, squares = 0;
    for (int i = me; i < quads; i += items)
        sum += dot(x[i], (float4)1);
    float mean = group_sum(sum, parts) / (4 * quads);
    for (int i = me; i < quads; i += items)
        squares += dot(x[i] - mean, x[i] - mean);
    float rstd = rsqrt(group_sum(squares, parts) / (4 * quads) + 1e-8f);
    for (int i = me; i < quads; i += items)
        y[i] = (x[i] - mean) * rstd;
}
