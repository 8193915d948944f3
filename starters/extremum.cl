/* @op@: @formula@
 * One work-item for each element. x2 is NULL where a case has only two inputs. */

float better(float a, float b)
{
    return isnan(a) || @expression@ ? a : b;
}

kernel void my_@op@(global const float *a, global const float *b, global const float *x2,
    global float *y, long size)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const float best = better(a[i], b[i]);
    y[i] = x2 ? better(best, x2[i]) : best;
}
