// f32 to qu8. Each -D plants one bug; with none it is right.
#ifdef SHORT_INDEX
typedef ushort index;
#else
typedef int index;
#endif

kernel void quantize(global const float *x, global uchar *y, int count, float scale, int zero)
{
    index i = get_global_id(0);
#ifndef WRITE_PAST_END
    if (i >= count)
        return;
#endif
    float steps = x[i] / scale;
#ifndef NAN_FORGOTTEN
    steps = isnan(steps) ? 0 : steps;
#endif
#if defined TIES_AWAY
    steps = round(steps) + zero;
#elif defined ZERO_BEFORE_ROUNDING
    steps = rint(steps + zero);
#else
    steps = rint(steps) + zero;
#endif
#ifdef WRAPPING
    y[i] = convert_int_sat(steps);
#else
    y[i] = convert_uchar_sat(steps);
#endif
}
