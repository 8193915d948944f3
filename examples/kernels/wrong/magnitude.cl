// The l2 magnitude of s16. Each -D plants one bug; with none it is right.
kernel void magnitudes(global short *gx, global const short *gy, global short *magnitude, int count)
{
    int i = get_global_id(0);
    if (i >= count)
        return;
    int x = gx[i], y = gy[i];
#ifdef SQUARES_OVERFLOW
    float root = sqrt((float)as_int((uint)(x * x) + (uint)(y * y))); // as x * x + y * y wraps
#else
    float root = sqrt((float)((uint)(x * x) + (uint)(y * y)));
#endif
#ifdef TRUNCATED_ROOT
    magnitude[i] = convert_short_sat(root);
#else
    magnitude[i] = convert_short_sat_rte(root);
#endif
#ifdef CHANGED_INPUT
    gx[i] = abs(x);
#endif
}
