// An online softmax: one pass keeps the greatest element so far, and the sum in its terms.
kernel void softmax_rows(global const float *x, global float *y, int n)
{
    x += get_global_id(0) * n;
    y += get_global_id(0) * n;
    float top = -FLT_MAX, sum = 0; // from -INFINITY, a masked first element would give NaN
    for (int i = 0; i < n; i++) {
        float next = fmax(top, x[i]);
        sum = sum * exp(top - next) + exp(x[i] - next);
        top = next;
    }
    for (int i = 0; i < n; i++)
        y[i] = exp(x[i] - top) / sum;
}
