/* @op@: @formula@
 * One work-item for each element of y. Its line has `length` elements, which lie `step` apart. */

/* A NaN beats every number. */
bool beats(float a, float b)
{
    return @expression@ || (isnan(a) && !isnan(b));
}

kernel void my_@op@(global const float *x, global long *y, long size, long length, long step,
    int select_last_index)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    x += i / step * length * step + i % step;
    long best = 0;
    for (long n = 1; n < length; n++)
        if (select_last_index ? !beats(x[best * step], x[n * step])
                              : beats(x[n * step], x[best * step]))
            best = n;
    y[i] = best;
}
