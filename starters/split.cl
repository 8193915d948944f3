/* @op@: @formula@
 * One work-item for each element of x. A row is the axes from `axis` on, and the rows of
 * y0, y1 and y2 have `width0`, `width1` and `width2` elements. y2 may be omitted. */

kernel void my_@op@(global const float *x, global float *y0, global float *y1, global float *y2,
    long size, long width, long width0, long width1, long width2)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const long row = i / width, at = i % width;
    if (at < width0)
        y0[row * width0 + at] = x[i];
    else if (at < width0 + width1)
        y1[row * width1 + at - width0] = x[i];
    else if (at < width0 + width1 + width2)
        y2[row * width2 + at - width0 - width1] = x[i];
}
