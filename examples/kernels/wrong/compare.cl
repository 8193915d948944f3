// a >= b, four at a time. Each -D plants one bug; with none it is right.
#if defined NOT_LESS
#define HOLDS(a, b) (!((a) < (b)))
#elif defined BY_DIFFERENCE
#define HOLDS(a, b) ((a) - (b) >= 0)
#else
#define HOLDS(a, b) ((a) >= (b))
#endif

kernel void compare(global const float *a, global const float *b, global uchar *y, int count)
{
    int i = get_global_id(0);
    if (i < count / 4)
        vstore4(convert_uchar4(HOLDS(vload4(i, a), vload4(i, b))), i, y);
#ifndef UNHANDLED_TAIL
    else
        for (int j = 4 * i; j < count; j++)
            y[j] = HOLDS(a[j], b[j]) ? 255 : 0;
#endif
}
