/* @op@: @formula@
 * One work-item for each element of y. It is bilinear on the last two axes, with half_pixel
 * coordinates. */

/* Where an index of y lies in x. */
float place(long index, long length, float scale)
{
    return clamp((index + 0.5f) / scale - 0.5f, 0.0f, length - 1.0f);
}

kernel void my_@op@(global const float *x, global float *y, long size,
    long height, long width, long y_height, long y_width, float row_scale, float column_scale)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    x += i / y_width / y_height * height * width;
    const float row = place(i / y_width % y_height, height, row_scale);
    const float column = place(i % y_width, width, column_scale);
    const long top = row, bottom = min(top + 1, height - 1);
    const long left = column, right = min(left + 1, width - 1);
    y[i] = mix(mix(x[top * width + left], x[top * width + right], column - left),
               mix(x[bottom * width + left], x[bottom * width + right], column - left), row - top);
}
