/* @op@: @formula@
 * One work-item for each element of y, for two spatial axes. */

kernel void my_@op@(global const float *x, global const float *w, global const float *bias,
    global float *y,
    long size, long groups, long channels, long height, long width,
    long filters, long y_height, long y_width, long w_height, long w_width,
    long stride_y, long stride_x, long dilation_y, long dilation_x, long top, long left)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const long column = i % y_width, row = i / y_width % y_height;
    const long filter = i / y_width / y_height % filters, image = i / y_width / y_height / filters;
    const long depth = channels / groups, first = filter / (filters / groups) * depth;
    float sum = bias ? bias[filter] : 0.0f;
    for (long c = 0; c < depth; c++)
        for (long ty = 0; ty < w_height; ty++)
            for (long tx = 0; tx < w_width; tx++) {
                const long v = row + top - ty * dilation_y, u = column + left - tx * dilation_x;
                const long at_y = v / stride_y, at_x = u / stride_x, own = filters / groups;
                if (v < 0 || u < 0 || v % stride_y || u % stride_x || at_y >= height || at_x >= width)
                    continue;
                sum += x[((image * channels + first + c) * height + at_y) * width + at_x] *
                       w[(((first + c) * own + filter % own) * w_height + ty) * w_width + tx];
            }
    y[i] = sum;
}
