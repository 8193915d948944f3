// Each qu8 input has its own scale and zero point. True is 255, or 1 in a bool.
kernel void compare(global const uchar *a, float a_scale, int a_zero, global const uchar *b,
                    float b_scale, int b_zero, global uchar *y, int count, uchar truth)
{
    int i = get_global_id(0);
    if (i < count)
        y[i] = (a[i] - a_zero) * a_scale == (b[i] - b_zero) * b_scale ? truth : 0;
}
