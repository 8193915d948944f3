/* @op@: @formula@
 * Two launches: one work-item for each row, and then one for each column. */

kernel void my_@op@_rows(global const uchar *x, global uint *y, long size, long width)
{
    const long first = get_global_id(0) * width;
    if (first >= size)
        return;
    uint sum = 0;
    for (long i = first; i < first + width; i++) {
        sum += x[i];
        y[i] = sum;
    }
}

kernel void my_@op@_columns(global uint *y, long size, long height, long width)
{
    const long column = get_global_id(0);
    if (column >= size / height)
        return;
    y += column / width * height * width + column % width;
    for (long row = 1; row < height; row++)
        y[row * width] += y[(row - 1) * width];
}
