// s32 needs more bits than f32 has, so Newton's step and a count in integers mend the f32 root. The
// unsigned phase is truncated, so on axes and diagonals, where it is whole, it must be rounded.
kernel void polar(global const int *gx, global const int *gy, global int *magnitude,
                  global uchar *phase, int count)
{
    int i = get_global_id(0);
    if (i >= count)
        return;
    ulong x = abs(gx[i]), y = abs(gy[i]), square = x * x + y * y, root = sqrt((float)square);
    if (root)
        root = (root + square / root) / 2;
    while (root * root > square)
        root--;
    magnitude[i] = convert_int_sat(root + (square > root * root + root));

    float angle = 180 * atan2pi((float)gy[i], (float)gx[i]) + (gy[i] < 0 ? 180 : 0);
    phase[i] = !x || !y || x == y ? rint(angle) : angle;
}
