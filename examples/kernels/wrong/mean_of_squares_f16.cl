// f16 storage with E[x²] − mean² in f32. The sums are almost exact, but the two terms still cancel.
kernel void normalize_rows(global const half *x, global half *y, int n)
{
    x += get_global_id(0) * n;
    y += get_global_id(0) * n;
    float sum = 0, squares = 0;
    for (int i = 0; i < n; i++) {
        float value = vload_half(i, x);
        sum += value;
        squares += value * value;
    }
    float mean = sum / n, rstd = rsqrt(squares / n - mean * mean + 1e-8f);
    for (int i = 0; i < n; i++)
        vstore_half((vload_half(i, x) - mean) * rstd, i, y);
}
