/* @op@: @formula@
 * One work-item for each pixel. An undefined border is replicated. */

kernel void my_@op@(global const uchar *x, global uchar *y, long size, long height, long width,
    int has_constant, int constant_value)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const long row = i / width % height, column = i % width;
    int result = @start@;
    for (int down = -1; down <= 1; down++)
        for (int right = -1; right <= 1; right++) {
            const long r = clamp(row + down, 0L, height - 1), c = clamp(column + right, 0L, width - 1);
            const bool outside = r != row + down || c != column + right;
            const int pixel =
                outside && has_constant ? constant_value : x[i + (r - row) * width + c - column];
            result = @fold@;
        }
    y[i] = @finish@;
}
