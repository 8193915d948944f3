/* @op@: @formula@
 * One work-item for each element of y. A row is the axes from `axis` on, and the rows of
 * x0, x1 and x2 have `width0`, `width1` and `width2` elements. x2 may be omitted. */

kernel void my_@op@(global const float *x0, global const float *x1, global const float *x2,
    global float *y, long size, long width0, long width1, long width2)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const long width = width0 + width1 + width2, row = i / width, at = i % width;
    if (at < width0)
        y[i] = x0[row * width0 + at];
    else if (at < width0 + width1)
        y[i] = x1[row * width1 + at - width0];
    else
        y[i] = x2[row * width2 + at - width0 - width1];
}
