/* @op@: @formula@
 * One work-item for each element. `range` has a min and a max for each batch of x. */

kernel void my_@op@(global const float *x, global const float *range, global uchar *y,
    long size, long batch_size@parameters@)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const long batch = i / batch_size;
    float value = x[i], low = range[2 * batch], high = range[2 * batch + 1];
    if (low == high) {
        low = 0.0f;
        high = 1.0f;
    }
    if (isinf(high - low)) {
        value *= 0.5f;
        low *= 0.5f;
        high *= 0.5f;
    }
    /* The conversion truncates, clamps, and turns a NaN into 0. */
    y[i] = convert_uchar_sat((value - low) / (high - low) * 256.0f);
}
