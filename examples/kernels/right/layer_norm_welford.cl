// Welford's recurrence, with the moments folded into the scale and the bias.
kernel void layer_norm(global const float *x, global const float *scale, global const float *bias,
                       global float *y, int n, float epsilon)
{
    x += get_global_id(0) * n;
    y += get_global_id(0) * n;
    float mean = 0, squares = 0;
    for (int i = 0; i < n; i++) {
        float delta = x[i] - mean;
        mean += delta / (i + 1);
        squares += delta * (x[i] - mean);
    }
    float rstd = rsqrt(squares / n + epsilon);
    for (int i = 0; i < n; i++) {
        float gain = rstd * scale[i];
        y[i] = x[i] * gain + (bias[i] - mean * gain);
    }
}
