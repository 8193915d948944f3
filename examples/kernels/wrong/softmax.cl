// Three passes with a work-item for each row. Each -D plants one bug; with none it is right.
kernel void softmax_rows(global const float *x, global float *y, int n)
{
    x += get_global_id(0) * n;
    y += get_global_id(0) * n;
#if defined(NO_MAX) || defined(MAX_FROM_ZERO)
    float top = 0;
#else
    float top = -INFINITY;
#endif
#ifndef NO_MAX
    for (int i = 0; i < n; i++)
        top = fmax(top, x[i]);
#endif
#ifdef DROPPED_TERM
    int terms = n > 4096 ? n - 1 : n; // as when a long row is cut into parts
#else
    int terms = n;
#endif
    float sum = 0;
    for (int i = 0; i < terms; i++)
        sum += exp(x[i] - top);
    float inverse = 1 / sum;
    for (int i = 0; i < n; i++)
        y[i] = exp(x[i] - top) * inverse;
}
