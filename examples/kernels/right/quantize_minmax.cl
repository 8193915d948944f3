// For a range that is given: a plain division, or with -DGAIN a product with 256 / (max - min).
kernel void quantize(global const float *x, global const float2 *range, global uchar *y, int size)
{
    if (get_global_id(0) >= size)
        return;
    size_t batch = get_global_id(1), i = batch * size + get_global_id(0);
    float2 ends = range[batch].x == range[batch].y ? (float2)(0, 1) : range[batch];
    float shrink = isinf(ends.y - ends.x) ? 0.5f : 1;
    ends *= shrink;
#ifdef GAIN
    y[i] = convert_uchar_sat((x[i] * shrink - ends.x) * (256 / (ends.y - ends.x)));
#else
    y[i] = convert_uchar_sat((x[i] * shrink - ends.x) / (ends.y - ends.x) * 256);
#endif
}
