/* @op@: @formula@
 * One work-item for each row. */

kernel void my_@op@(global const float *x, global const float *scale, global float *y,
    long rows, long width, float epsilon)
{
    const long i = get_global_id(0);
    if (i >= rows)
        return;
    x += i * width;
    y += i * width;

    float squares = 0.0f;
    for (long n = 0; n < width; n++)
        squares += x[n] * x[n];
    const float inverse = rsqrt(squares / width + epsilon);

    for (long n = 0; n < width; n++)
        y[n] = x[n] * inverse * scale[n];
}
