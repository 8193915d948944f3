// A work-group for each row. Each item runs Welford's recurrence over a stride of the row, and a
// tree merges their moments by Chan's formula. A float3 holds the count, the mean and the squares.
float3 merge(float3 a, float3 b)
{
    if (b.x == 0)
        return a;
    float count = a.x + b.x, delta = b.y - a.y, share = b.x / count;
    return (float3)(count, a.y + delta * share, a.z + b.z + delta * delta * a.x * share);
}

kernel void normalize_rows(global const float *x, global float *y, int n, float epsilon)
{
    local float3 parts[32];
    int me = get_local_id(0);
    x += get_group_id(0) * n;
    y += get_group_id(0) * n;
    float3 mine = 0;
    for (int i = me; i < n; i += 32)
        mine = merge(mine, (float3)(1, x[i], 0));
    parts[me] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 16; step > 0; step /= 2) {
        if (me < step)
            parts[me] = merge(parts[me], parts[me + step]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    float mean = parts[0].y, rstd = rsqrt(parts[0].z / n + epsilon);
    for (int i = me; i < n; i += 32)
        y[i] = (x[i] - mean) * rstd;
}
