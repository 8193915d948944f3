/* @op@: @formula@
 * One work-item for each element of y, with two spatial axes. The padding takes no part. */

kernel void my_@op@(global const float *x, global float *y, long size,
    long height, long width, long y_height, long y_width, int rows, int columns,
    int row_stride, int column_stride, int top, int left)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    x += i / y_width / y_height * height * width;
    const long first_row = i / y_width % y_height * row_stride - top;
    const long first_column = i % y_width * column_stride - left;
    float total = @start@;
    int length = 0;
    for (long row = max(first_row, 0L); row < min(first_row + rows, height); row++)
        for (long column = max(first_column, 0L); column < min(first_column + columns, width);
             column++) {
            const float value = x[row * width + column];
            total = @next@;
            length++;
        }
    y[i] = @result@;
}
