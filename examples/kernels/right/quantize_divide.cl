// A plain division, which may be 2.5 ULP off. A saturating conversion makes 0 of a NaN.
kernel void quantize(global const float *x, global uchar *y, int count, float scale, int zero)
{
    int i = get_global_id(0);
    if (i < count)
        y[i] = convert_uchar_sat(add_sat(convert_int_sat_rte(x[i] / scale), zero));
}
