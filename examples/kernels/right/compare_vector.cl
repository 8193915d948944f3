// Eight at a time, where a true lane is all ones; the last work-item takes the tail.
kernel void compare(global const float *a, global const float *b, global uchar *y, int count)
{
    int i = get_global_id(0);
    if (8 * i + 8 <= count)
        vstore8(convert_uchar8(vload8(i, a) >= vload8(i, b)), i, y);
    else
        for (int j = 8 * i; j < count; j++)
            y[j] = a[j] >= b[j] ? 255 : 0;
}
