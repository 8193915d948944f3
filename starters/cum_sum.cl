/* @op@: @formula@
 * One work-item for each line of `length` elements, which lie `step` apart. */

kernel void my_@op@(global const float *x, global float *y, long lines,
    long length, long step, int exclusive, int reverse)
{
    const long i = get_global_id(0);
    if (i >= lines)
        return;
    const long first = i / step * length * step + i % step;
    float sum = 0.0f;
    for (long n = 0; n < length; n++) {
        const long at = first + (reverse ? length - 1 - n : n) * step;
        const float before = sum;
        sum += x[at];
        y[at] = exclusive ? before : sum;
    }
}
