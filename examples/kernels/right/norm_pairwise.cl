// f16 or bf16 storage, with pairwise sums in f32: level k of the stack holds a sum of 2^k terms.
#if BF16
#define LOAD(i, p) as_float((uint)(p)[i] << 16)
#define STORE(v, i, p) ((p)[i] = to_bf16(v))
ushort to_bf16(float v)
{
    uint bits = as_uint(v);
    return isnan(v) ? 0x7fc0 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}
#else
#define LOAD vload_half
#define STORE vstore_half_rte
#endif

float pairwise_mean(global const T *x, int n, float centre, bool squared)
{
    float stack[32];
    int depth = 0;
    for (int i = 0; i < n; i++) {
        float term = LOAD(i, x) - centre, sum = squared ? term * term : term;
        for (int carry = i; carry & 1; carry >>= 1)
            sum += stack[--depth];
        stack[depth++] = sum;
    }
    float sum = 0;
    while (depth)
        sum += stack[--depth];
    return sum / n;
}

kernel void normalize_rows(global const T *x, global T *y, int n, float epsilon)
{
    x += get_global_id(0) * n;
    y += get_global_id(0) * n;
    float mean = pairwise_mean(x, n, 0, false);
    float rstd = rsqrt(pairwise_mean(x, n, mean, true) + epsilon);
    for (int i = 0; i < n; i++)
        STORE((LOAD(i, x) - mean) * rstd, i, y);
}
