/* @op@: @formula@
 * One work-item for each element. */

kernel void my_@op@(global const float *a, global const float *b, global float *y, long size,
    int sign_of_a)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const float rest = fmod(a[i], b[i]);
    if (sign_of_a)
        y[i] = rest;
    else if (rest == 0.0f)
        y[i] = copysign(0.0f, b[i]);
    else
        y[i] = (rest < 0.0f) == (b[i] < 0.0f) ? rest : rest + b[i];
}
