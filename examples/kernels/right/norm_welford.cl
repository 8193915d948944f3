// Welford's recurrence in one pass, and a product with 1 / sqrt.
kernel void normalize_rows(global const float *x, global float *y, int n, float epsilon)
{
    x += get_global_id(0) * n;
    y += get_global_id(0) * n;
    float mean = 0, squares = 0;
    for (int i = 0; i < n; i++) {
        float delta = x[i] - mean;
        mean += delta / (i + 1);
        squares += delta * (x[i] - mean);
    }
    float rstd = 1 / sqrt(squares / n + epsilon);
    for (int i = 0; i < n; i++)
        y[i] = (x[i] - mean) * rstd;
}
