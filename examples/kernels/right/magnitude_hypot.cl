// s16 in f32 arithmetic, by hypot and atan2.
kernel void polar(global const short *gx, global const short *gy, global short *magnitude,
                  global uchar *phase, int count)
{
    int i = get_global_id(0);
    if (i >= count)
        return;
    float x = gx[i], y = gy[i];
    magnitude[i] = convert_short_sat_rte(hypot(x, y));
    phase[i] = convert_int_rte(atan2(y, x) * (128 * M_1_PI_F)) & 255;
}
