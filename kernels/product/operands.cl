/* What every product's kernel starts and ends with. T is the type of left and right, and Y of y.
 * With WHOLE they are bytes less their zero points, summed modulo 2^32. */
#ifndef KERNELS_PRODUCT_OPERANDS_CL
#define KERNELS_PRODUCT_OPERANDS_CL

#include "kernels/common/access.cl"
#include "kernels/common/place.cl"
#include "kernels/common/quantized.cl"
#include "kernels/product/strips.cl"

#if WHOLE
#define NUMBER uint
#define BIAS s32
#else
#define NUMBER float
#define BIAS T
#endif

typedef VECTOR(NUMBER) numbers;
typedef VECTOR(BITS(T)) stored;
typedef ELEMENTS(NUMBER) each_number;

#define PARAMETERS \
    const struct walk walk, __global const BITS(T) * left, __global const BITS(T) * right, \
        __global BITS(Y) * y, __global const BITS(BIAS) * bias, __global const float *constants, \
        const struct product product, const float alpha, const float beta, const float y_scale, \
        const float y_zero

/* One batch's operands, and the part of it that this group computes. */
struct task {
    struct product p;
    __global const BITS(T) * left;
    __global const BITS(T) * right;
    __global BITS(Y) * y;
    __global const BITS(BIAS) * bias;
    __global const float *left_scales;
    __global const float *right_scales;
    float alpha, beta, y_scale, y_zero;
    long part;
};

#define BEGIN_TASK(task) \
    struct task task = {product,   left,  right, y,       bias,  constants, \
                        constants, alpha, beta,  y_scale, y_zero, .part = find_place(&walk).part}; \
    place_task(&task, &walk)

INLINE void place_task(struct task *task, const struct walk *walk)
{
    long start[WALK_OPERANDS];
    locate(walk, find_place(walk).row, start);
    if (SLIDING == 2 && task->p.axis[0].period)
        enter_phase(&task->p, &task->part, start);
    task->left += start[PRODUCT_LEFT];
    task->right += start[PRODUCT_RIGHT];
    task->y += start[PRODUCT_Y];
    task->bias += start[PRODUCT_BIAS];
    task->left_scales += start[PRODUCT_CONSTANTS];
    task->right_scales += task->p.right_scales;
}

/* How a vector's elements become numbers. */
struct coding {
    stored zeros;
    uint flip;
};

/* Of `count` columns. The rest are like the first. */
INLINE floats per_column(__global const float *constants, long stride, int count)
{
    ELEMENTS(float) values = {(floats)*constants};
    if (stride)
        FOR_EACH_ELEMENT(i, WIDTH, count)
            values.at[i] = constants[i];
    return values.all;
}

INLINE struct coding coding_of(__global const float *zeros, long stride, int count, long flip)
{
    struct coding coding = {(stored)0, (uint)flip};
    if (WHOLE && count > 0)
        coding.zeros = CONVERT(BITS(T), CONVERT(int, per_column(zeros, stride, count)));
    return coding;
}

INLINE struct coding left_coding(const struct task *task, long row)
{
    const struct product *p = &task->p;
    return coding_of(task->left_scales + p->left_zeros + row * p->scale_row, 0, row < p->rows,
                     p->left_flip);
}

INLINE struct coding right_coding(const struct task *task, long column, int count)
{
    const struct product *p = &task->p;
    return coding_of(task->right_scales + p->right_zeros + column * p->scale_column,
                     p->scale_column, count, p->right_flip);
}

/* The elements from `begin` to `end` of a vector. The others are zeros, and are not read. */
INLINE stored fetch(__global const BITS(T) * from, long stride, int begin, int end,
                    struct coding coding)
{
    if (end - begin == WIDTH && IN_VECTORS(T, from, stride))
        return UNPACK(T, LOAD(T, from));
    ELEMENTS(BITS(T)) bits = {coding.zeros};
    FOR_EACH_ELEMENT(i, WIDTH, end)
        if (TAILS && i >= begin)
            bits.at[i] = from[i * stride];
    return bits.all;
}

INLINE numbers numbers_of(stored bits, struct coding coding)
{
#if WHOLE
    return (CONVERT(uint, bits) ^ coding.flip) - (CONVERT(uint, coding.zeros) ^ coding.flip);
#else
    return DECODE(T, bits);
#endif
}

/* How many of a vector's elements lie before `end`. */
INLINE int count_before(long first, long end)
{
    return (int)clamp(end - first, 0L, (long)WIDTH);
}

/* A vector along the depth. */
INLINE numbers load_deep(__global const BITS(T) * from, long stride, long first, long end,
                         struct coding coding)
{
    return numbers_of(fetch(from + first * stride, stride, 0, count_before(first, end), coding),
                      coding);
}

/* A vector along a strip. */
INLINE numbers load_across(const struct task *task, struct meeting meeting, long depth,
                           struct coding coding)
{
    return numbers_of(fetch(task->right + meeting.right + depth * task->p.right_depth,
                            meeting.stride, meeting.begin, meeting.end, coding),
                      coding);
}

INLINE VALUES(BIAS) bias_of(const struct task *task, long row, const struct strip *strip)
{
    const long stride = task->p.bias_column;
    __global const BITS(BIAS) *bias = task->bias + row * task->p.bias_row + strip->column * stride;
    if (strip->count == WIDTH && IN_VECTORS(BIAS, bias, stride))
        return VALUES_OF(BIAS, LOAD(BIAS, bias));
    ELEMENTS(BITS(BIAS)) bits = {(VECTOR(BITS(BIAS)))*bias};
    if (TAILS && stride)
        FOR_EACH_ELEMENT(i, WIDTH, strip->count)
            bits.at[i] = bias[i * stride];
    return DECODE(BIAS, bits.all);
}

INLINE VECTOR(BITS(Y)) results_of(const struct task *task, long row, const struct strip *strip,
                                  numbers sums)
{
    const struct product *p = &task->p;
#if WHOLE
    if (p->biased)
        sums += AS(uint, bias_of(task, row, strip));
    if (sizeof(BITS(Y)) == sizeof(uint))
        return CONVERT(BITS(Y), sums);
    const floats ours = task->left_scales[row * p->scale_row];
    const floats theirs = per_column(task->right_scales + strip->column * p->scale_column,
                                     p->scale_column, strip->count);
    /* In this order nothing overflows or vanishes unless the real value does. */
    const floats real = CONVERT(float, AS(int, sums)) * fmin(ours, theirs) * fmax(ours, theirs);
    const int flip = (int)p->y_flip;
    return CONVERT(BITS(Y),
                   quantize_within(real, task->y_scale, task->y_zero + flip, 0, UCHAR_MAX) ^ flip);
#else
    sums *= task->alpha;
    if (p->biased)
        sums += task->beta * bias_of(task, row, strip);
    return ENCODE(Y, sums);
#endif
}

/* Stores what there is of a row of a strip. */
INLINE void finish(const struct task *task, long row, const struct strip *strip, numbers sums)
{
    if (row >= task->p.rows || !strip->count)
        return;
    const long stride = task->p.axis[0].y;
    __global BITS(Y) *y = task->y + row * task->p.y_row + strip->y;
    const ELEMENTS(BITS(Y)) bits = {results_of(task, row, strip, sums)};
    if (strip->count == WIDTH && IN_VECTORS(Y, y, stride))
        STORE(Y, y, PACK(Y, bits.all));
    else if (TAILS)
        FOR_EACH_ELEMENT(i, WIDTH, strip->count)
            y[i * stride] = bits.at[i];
}

#endif
