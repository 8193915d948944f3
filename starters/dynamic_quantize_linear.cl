/* @op@: @formula@
 * One work-item finds the scale and the zero point. Then there is one for each element. */

kernel void find_scale(global const float *x, global float *scale, global uchar *zero, long size)
{
    /* fmin and fmax ignore a NaN. */
    float low = 0.0f, high = 0.0f;
    for (long i = 0; i < size; i++) {
        low = fmin(low, x[i]);
        high = fmax(high, x[i]);
    }
    *scale = low == high ? 1.0f : (high - low) / 255.0f;
    *zero = convert_uchar_sat_rte(-low / *scale);
}

kernel void my_@op@(global const float *x, global const float *scale,
    global const uchar *zero, global uchar *y, long size)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const float steps = isnan(x[i]) ? 0.0f : rint(x[i] / *scale);
    y[i] = convert_uchar_sat(steps + *zero);
}
