// Up to two axes in any layout. A broadcast axis has a stride of 0.
kernel void compare(global const float *a, int a_row, int a_step, global const float *b, int b_row,
                    int b_step, global uchar *y, int y_row, int y_step, int width, int less)
{
    int column = get_global_id(0), row = get_global_id(1);
    if (column >= width)
        return;
    float p = a[row * a_row + column * a_step], q = b[row * b_row + column * b_step];
    y[row * y_row + column * y_step] = -(less ? isless(p, q) : isgreaterequal(p, q));
}
