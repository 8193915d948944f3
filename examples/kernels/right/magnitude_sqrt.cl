// The s16 magnitude alone, in either norm: the f32 root of an integer sum, plus a half, truncated.
kernel void magnitudes(global const short *gx, global const short *gy, global short *magnitude,
                       int count, int l1)
{
    int i = get_global_id(0);
    if (i >= count)
        return;
    uint x = abs(gx[i]), y = abs(gy[i]);
    magnitude[i] = convert_short_sat(l1 ? x + y : (uint)(sqrt((float)(x * x + y * y)) + 0.5f));
}
