/* @op@: @formula@
 * One work-group for each row. @op@.yaml defines GROUP, a power of two. */

/* Every work-item gives a value, and gets the sum of them all. */
float group_sum(float value, local float *sums)
{
    const int lane = get_local_id(0);
    sums[lane] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = GROUP / 2; step > 0; step /= 2) {
        if (lane < step)
            sums[lane] += sums[lane + step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    const float sum = sums[0];
    barrier(CLK_LOCAL_MEM_FENCE); /* so that the next call may overwrite it */
    return sum;
}

kernel void my_@op@(global const float *x, global float *y, long width@parameters@)
{
    local float sums[GROUP];
    const int lane = get_local_id(0);
    x += get_group_id(0) * width;
    y += get_group_id(0) * width;

    float sum = 0.0f;
    for (long i = lane; i < width; i += GROUP)
        sum += x[i];
    const float mean = group_sum(sum, sums) / width;

    /* A second pass, since E[x * x] - mean * mean cancels when the mean is large. */
    float squares = 0.0f;
    for (long i = lane; i < width; i += GROUP)
        squares += (x[i] - mean) * (x[i] - mean);
    const float scale = rsqrt(group_sum(squares, sums) / width + epsilon);

    for (long i = lane; i < width; i += GROUP)
        y[i] = (x[i] - mean) * scale;
}
