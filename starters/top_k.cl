/* @op@: @formula@
 * One work-item for each line of `length` elements, which lie `step` apart.
 * It reads the line k times, each time for the first element that follows the last one taken. */

/* A NaN is above every number. */
bool above(float a, float b)
{
    return a > b || (isnan(a) && !isnan(b));
}

/* Whether element m of a line is taken before element n. Among equals, the first is. */
bool precedes(global const float *x, long step, long m, long n, int largest)
{
    const bool higher = above(x[m * step], x[n * step]), lower = above(x[n * step], x[m * step]);
    return higher == lower ? m < n : largest ? higher : lower;
}

kernel void my_@op@(global const float *x, global float *y, global long *indices, long lines,
    long length, long step, long k, int largest)
{
    const long i = get_global_id(0);
    if (i >= lines)
        return;
    x += i / step * length * step + i % step;
    long last = -1;
    for (long place = 0; place < k; place++) {
        long best = -1;
        for (long n = 0; n < length; n++)
            if ((last < 0 || precedes(x, step, last, n, largest)) &&
                (best < 0 || precedes(x, step, n, best, largest)))
                best = n;
        const long at = (i / step * k + place) * step + i % step;
        y[at] = x[best * step];
        indices[at] = last = best;
    }
}
