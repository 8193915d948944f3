/* @op@: @formula@
 * One work-group for each batch. @op@.yaml defines GROUP, a power of two. */

kernel void my_@op@(global const float *x, global float *range, long batch_size@parameters@)
{
    local float lows[GROUP], highs[GROUP];
    const long batch = get_group_id(0);
    const int lane = get_local_id(0);

    /* fmin and fmax ignore a NaN, so it can stand for "no number yet". */
    float low = NAN, high = NAN;
    for (long i = lane; i < batch_size; i += GROUP) {
        const float value = x[batch * batch_size + i];
        low = fmin(low, value);
        high = fmax(high, value);
    }
    lows[lane] = low;
    highs[lane] = high;
    for (int step = GROUP / 2; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < step) {
            lows[lane] = fmin(lows[lane], lows[lane + step]);
            highs[lane] = fmax(highs[lane], highs[lane + step]);
        }
    }
    if (lane == 0) {
        range[2 * batch] = isnan(lows[0]) ? 0.0f : lows[0];
        range[2 * batch + 1] = isnan(highs[0]) ? 0.0f : highs[0];
    }
}
