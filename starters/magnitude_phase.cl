/* @op@: @formula@
 * One work-item for each element. @op@.yaml defines T, and SATURATE as convert_T_sat. */

/* The integer nearest to the square root, bit by bit: a float has too few digits to find it. */
ulong nearest_root(ulong square)
{
    ulong root = 0;
    for (ulong bit = 1UL << (8 * sizeof(T) - 1); bit > 0; bit /= 2)
        if ((root + bit) * (root + bit) <= square)
            root += bit;
    return root + (square - root * root > root);
}

kernel void my_@op@(global const T *gx, global const T *gy, global T *magnitude,
    global uchar *phase, long size@parameters@)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const ulong x = abs((long)gx[i]), y = abs((long)gy[i]);
    magnitude[i] = SATURATE(norm_l1 ? x + y : nearest_root(x * x + y * y));

    const float half_turns = atan2pi((float)gy[i], (float)gx[i]);
    if (angle_unsigned) {
        const float degrees = half_turns * 180.0f + (gy[i] < 0 ? 180.0f : 0.0f);
        /* More than atan2pi can be off by, so that a diagonal is never truncated to 44. */
        phase[i] = (int)(degrees + 0.0005f);
    } else {
        phase[i] = (int)rint(half_turns * 128.0f) & 255;
    }
}
