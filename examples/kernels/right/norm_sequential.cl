// A work-item for each row: two passes from left to right, nothing fused, division by sqrt.
#pragma OPENCL FP_CONTRACT OFF

kernel void normalize_rows(global const float *x, global float *y, int n, float epsilon)
{
    x += get_global_id(0) * n;
    y += get_global_id(0) * n;
    float sum = 0, squares = 0;
    for (int i = 0; i < n; i++)
        sum += x[i];
    float mean = sum / n;
    for (int i = 0; i < n; i++)
        squares += (x[i] - mean) * (x[i] - mean);
    float deviation = sqrt(squares / n + epsilon);
    for (int i = 0; i < n; i++)
        y[i] = (x[i] - mean) / deviation;
}
