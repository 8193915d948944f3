/* @op@: @formula@
 * One work-item for each element of y, for two spatial axes. */

kernel void my_@op@(global const X *x, global const W *w, global const int *bias,
    global Y *y,
    long size, long groups, long channels, long height, long width,
    long filters, long y_height, long y_width, long w_height, long w_width,
    long stride_y, long stride_x, long dilation_y, long dilation_x, long top, long left,
    int x_zero, int w_zero, int y_zero, float x_scale, float w_scale, float y_scale)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const long column = i % y_width, row = i / y_width % y_height;
    const long filter = i / y_width / y_height % filters, image = i / y_width / y_height / filters;
    const long depth = channels / groups, first = filter / (filters / groups) * depth;
    uint sum = bias ? bias[filter] : 0;
    for (long c = 0; c < depth; c++)
        for (long ty = 0; ty < w_height; ty++)
            for (long tx = 0; tx < w_width; tx++) {
                const long v = row * stride_y + ty * dilation_y - top;
                const long u = column * stride_x + tx * dilation_x - left;
                if (v >= 0 && v < height && u >= 0 && u < width)
                    sum += (x[((image * channels + first + c) * height + v) * width + u] - x_zero) *
                           (w[((filter * depth + c) * w_height + ty) * w_width + tx] - w_zero);
            }
    y[i] = SATURATE(rint(as_int(sum) * x_scale * w_scale / y_scale) + y_zero);
}
