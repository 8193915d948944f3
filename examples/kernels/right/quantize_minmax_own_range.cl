// A work-item finds its batch's range by comparisons, which a NaN fails, and then multiplies by
// 1 / (max - min).
kernel void quantize(global const float *x, global uchar *y, int size)
{
    x += get_global_id(0) * size;
    y += get_global_id(0) * size;
    float least = INFINITY, most = -INFINITY;
    for (int i = 0; i < size; i++) {
        least = x[i] < least ? x[i] : least;
        most = x[i] > most ? x[i] : most;
    }
    if (least >= most) {
        least = 0;
        most = 1;
    }
    float shrink = isinf(most - least) ? 0.5f : 1, gain = 1 / (most * shrink - least * shrink);
    for (int i = 0; i < size; i++)
        y[i] = convert_uchar_sat((x[i] * shrink - least * shrink) * gain * 256);
}
