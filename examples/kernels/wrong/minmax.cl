// A work-item for each batch. Each -D plants one bug; with none it is right.
kernel void minmax(global const float *x, global float2 *range, int size)
{
    x += get_global_id(0) * size;
#ifdef FLT_MIN_AS_LOWEST
    float least = INFINITY, most = FLT_MIN;
#else
    float least = INFINITY, most = -INFINITY;
#endif
#ifdef READ_PAST_ROW
    for (int i = 0; i <= size; i++) {
#else
    for (int i = 0; i < size; i++) {
#endif
#ifdef NAN_KEPT
        least = least < x[i] ? least : x[i];
#else
        least = fmin(least, x[i]);
#endif
        most = fmax(most, x[i]);
    }
    range[get_global_id(0)] = least > most ? 0 : (float2)(least, most);
}
