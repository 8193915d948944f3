/* @op@: @formula@
 * One work-item for each pixel of y. An undefined border is replicated. */

/* `outside` is the border's constant, or negative if it has none. */
float pixel(global const uchar *x, long height, long width, int outside, long row, long column)
{
    const long r = clamp(row, 0L, height - 1), c = clamp(column, 0L, width - 1);
    return outside >= 0 && (r != row || c != column) ? outside : x[r * width + c];
}

kernel void my_@op@(global const uchar *x, global uchar *y, long size, long y_height,
    long y_width, long height, long width, float a, float b, float c, float d, float e, float f,
    int bilinear, int outside)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const float row = i / y_width % y_height, column = i % y_width;
    x += i / (y_height * y_width) * height * width;

    /* The limits keep the conversions below in range. */
    const float u = clamp(a * column + b * row + c, -1.0f, (float)width);
    const float v = clamp(d * column + e * row + f, -1.0f, (float)height);
    if (!bilinear) {
        y[i] = pixel(x, height, width, outside, floor(v + 0.5f), floor(u + 0.5f));
        return;
    }
    const long top = floor(v), left = floor(u);
    const float above = mix(pixel(x, height, width, outside, top, left),
                            pixel(x, height, width, outside, top, left + 1), u - left);
    const float below = mix(pixel(x, height, width, outside, top + 1, left),
                            pixel(x, height, width, outside, top + 1, left + 1), u - left);
    y[i] = rint(mix(above, below, v - top));
}
