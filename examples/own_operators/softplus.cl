__kernel void softplus(__global const float *x, __global float *y, float beta)
{
    const size_t i = get_global_id(0);
    const float t = beta * x[i];
#ifdef NAIVE
    /* Infinite from 89 on, and 0 long before the result is. */
    y[i] = log(1 + exp(t)) / beta;
#else
    y[i] = (fmax(t, 0.0f) + log1p(exp(-fabs(t)))) / beta;
#endif
}
