// Two passes with a work-item for each row. Each -D plants one bug; with none it is right.
kernel void layer_norm(global const float *x, global const float *scale, global const float *bias,
                       global float *y, int n)
{
    x += get_global_id(0) * n;
    y += get_global_id(0) * n;
    float sum = 0, squares = 0;
    for (int i = 0; i < n; i++)
        sum += x[i];
    float mean = sum / n;
#ifdef MEAN_OF_SQUARES
    for (int i = 0; i < n; i++)
        squares += x[i] * x[i];
    float variance = fmax(squares / n - mean * mean, 0);
#else
    for (int i = 0; i < n; i++)
        squares += (x[i] - mean) * (x[i] - mean);
    float variance = squares / n;
#endif
    float rstd = rsqrt(variance + 1e-5f);
    for (int i = 0; i < n; i++)
        y[i] = (x[i] - mean) * rstd * scale[i] + bias[i];
}
