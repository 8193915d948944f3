// Sums from right to left with fma, scales each term by 1/n, and folds the mean into a bias:
// y = x * rstd - mean * rstd. The bias is rounded once, which costs what rounding the mean does.
kernel void normalize_rows(global const float *x, global float *y, int n, float epsilon)
{
    x += get_global_id(0) * n;
    y += get_global_id(0) * n;
    float weight = 1.0f / n, mean = 0, squares = 0;
    for (int i = n - 1; i >= 0; i--)
        mean = fma(x[i], weight, mean);
    for (int i = n - 1; i >= 0; i--)
        squares = fma(x[i] - mean, x[i] - mean, squares);
    float rstd = rsqrt(fma(squares, weight, epsilon)), bias = -mean * rstd;
    for (int i = 0; i < n; i++)
        y[i] = fma(x[i], rstd, bias);
}
