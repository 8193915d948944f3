// Two passes with a work-item for each row. Each -D plants one bug; with none it is right.
float accumulate(float sum, float term)
{
#ifdef HALF_ACCUMULATOR
    ushort bits; // what `half sum` does, on any device
    vstore_half(sum + term, 0, (private half *)&bits);
    return vload_half(0, (private half *)&bits);
#else
    return sum + term;
#endif
}

float variance_of(global const float *x, int n, float mean)
{
    float squares = 0;
#ifdef MEAN_OF_SQUARES
    for (int i = 0; i < n; i++)
        squares += x[i] * x[i];
    return squares / n - mean * mean;
#endif
    for (int i = 0; i < n; i++)
        squares += (x[i] - mean) * (x[i] - mean);
#ifdef SAMPLE_VARIANCE
    return squares / max(n - 1, 1);
#endif
    return squares / n;
}

kernel void normalize_rows(global const float *x, global float *y, int n)
{
    x += get_global_id(0) * n;
    y += get_global_id(0) * n;
    float sum = 0;
    for (int i = 0; i < n; i++)
        sum = accumulate(sum, x[i]);
    float mean = sum / n, variance = variance_of(x, n, mean);
#ifdef EPSILON_OUTSIDE
    float rstd = 1 / (sqrt(variance) + 1e-8f);
#else
    float rstd = rsqrt(variance + 1e-8f);
#endif
    for (int i = 0; i < n; i++)
        y[i] = (x[i] - mean) * rstd;
}
