// Two launches. The first leaves the mean and the squares of each chunk in scratch memory; the
// second combines those of a row and writes its chunk, as an unfused x * rstd - mean * rstd.
#pragma OPENCL FP_CONTRACT OFF
#define CHUNK 1000

kernel void measure(global const float *x, global float2 *parts, int n)
{
    size_t chunk = get_global_id(0), row = get_global_id(1);
    int count = min(CHUNK, n - (int)chunk * CHUNK);
    x += row * n + chunk * CHUNK;
    float sum = 0, squares = 0;
    for (int i = 0; i < count; i++)
        sum += x[i];
    float mean = sum / count;
    for (int i = 0; i < count; i++)
        squares += (x[i] - mean) * (x[i] - mean);
    parts[row * get_global_size(0) + chunk] = (float2)(mean, squares);
}

kernel void apply(global const float *x, global const float2 *parts, global float *y, int n,
                  float epsilon)
{
    int chunk = get_global_id(0), chunks = get_global_size(0);
    size_t row = get_global_id(1);
    parts += row * chunks;
    float sum = 0, squares = 0;
    for (int c = 0; c < chunks; c++)
        sum += parts[c].x * min(CHUNK, n - c * CHUNK);
    float mean = sum / n;
    for (int c = 0; c < chunks; c++)
        squares += parts[c].y + pown(parts[c].x - mean, 2) * min(CHUNK, n - c * CHUNK);
    float rstd = rsqrt(squares / n + epsilon);
    for (int i = chunk * CHUNK; i < min(n, (chunk + 1) * CHUNK); i++)
        y[row * n + i] = x[row * n + i] * rstd - mean * rstd;
}
