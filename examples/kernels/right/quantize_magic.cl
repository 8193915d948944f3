// f16 to qs16. Adding 1.5 * 2^23 rounds to the nearest even integer and leaves it in the low bits.
// The host passes the reciprocal of the scale.
kernel void quantize(global const half *x, global short *y, int count, float inverse, int zero)
{
    int i = get_global_id(0);
    if (i >= count)
        return;
    float steps = vload_half(i, x) * inverse;
    steps = isnan(steps) ? 0 : clamp(steps, (float)(SHRT_MIN - zero), (float)(SHRT_MAX - zero));
    y[i] = as_int(steps + 0x1.8p23f) - as_int(0x1.8p23f) + zero;
}
