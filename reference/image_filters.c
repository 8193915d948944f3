/* The 3x3 filters. Each is a function of nine pixels, in row-major order. */
#include "reference/image.h"

enum { NINE = 9 };

/* `output` is 1 for gy, and else 0. */
typedef int64_t formula(const int64_t pixels[NINE], int output);

static int64_t weighted(const int64_t pixels[NINE], const int weights[NINE])
{
    int64_t sum = 0;
    for (int i = 0; i < NINE; i++)
        sum += weights[i] * pixels[i];
    return sum;
}

/* The pixel that would be at this place if they were sorted. */
static int64_t ranked(const int64_t pixels[NINE], int place)
{
    int64_t found = INT64_MIN;
    for (int i = 0; i < NINE; i++) {
        int smaller = 0;
        for (int j = 0; j < NINE; j++)
            smaller += pixels[j] < pixels[i];
        if (smaller <= place && pixels[i] > found)
            found = pixels[i];
    }
    return found;
}

static int64_t sobel(const int64_t pixels[NINE], int output)
{
    static const int weights[2][NINE] = {{-1, 0, 1, -2, 0, 2, -1, 0, 1},
                                         {-1, -2, -1, 0, 0, 0, 1, 2, 1}};
    return weighted(pixels, weights[output]);
}

static int64_t scharr(const int64_t pixels[NINE], int output)
{
    static const int weights[2][NINE] = {{-3, 0, 3, -10, 0, 10, -3, 0, 3},
                                         {-3, -10, -3, 0, 0, 0, 3, 10, 3}};
    return weighted(pixels, weights[output]);
}

static int64_t box_filter(const int64_t pixels[NINE], int output)
{
    (void)output;
    return weighted(pixels, (const int[]){1, 1, 1, 1, 1, 1, 1, 1, 1}) / 9;
}

static int64_t gaussian_filter(const int64_t pixels[NINE], int output)
{
    (void)output;
    return weighted(pixels, (const int[]){1, 2, 1, 2, 4, 2, 1, 2, 1}) / 16;
}

static int64_t median_filter(const int64_t pixels[NINE], int output)
{
    (void)output;
    return ranked(pixels, 4);
}

static int64_t dilate(const int64_t pixels[NINE], int output)
{
    (void)output;
    return ranked(pixels, 8);
}

static int64_t erode(const int64_t pixels[NINE], int output)
{
    (void)output;
    return ranked(pixels, 0);
}

/* A result is valid where all its pixels are known. */
static void describe(ref_call *call, int output, tw_dtype dtype)
{
    const ref_tensor *x = &call->in[0];
    if (!call->asked[output].wanted)
        return;
    ref_describe_broadcast(call, output, dtype, 1);
    tw_box *valid = &call->out[output].tensor.valid;
    for (int axis = x->rank - 2; axis < x->rank; axis++) {
        if (valid->begin[axis] < valid->end[axis] &&
            !ref_is_known(x, call->op.filter.border, axis, valid->begin[axis] - 1))
            valid->begin[axis]++;
        if (valid->begin[axis] < valid->end[axis] &&
            !ref_is_known(x, call->op.filter.border, axis, valid->end[axis]))
            valid->end[axis]--;
    }
}

static void derive_filter(ref_call *call)
{
    describe(call, 0, TW_U8);
}

static void derive_gradient(ref_call *call)
{
    describe(call, 0, TW_S16);
    describe(call, 1, TW_S16);
}

static void put_pixel(ref_call *call, const ref_image *x, int64_t row, int64_t column,
                      formula *result)
{
    int64_t pixels[NINE];
    for (int i = 0; i < NINE; i++)
        pixels[i] = ref_pixel(x, row + i / 3 - 1, column + i % 3 - 1);
    for (int output = 0; output < 2; output++)
        if (call->out[output].tensor.type)
            ref_put(&call->out[output], ref_pixel_index(x, row, column),
                    (double)result(pixels, output));
}

static void filter(ref_call *call, formula *result)
{
    for (int64_t n = 0; ref_count(&call->in[0]) && n < ref_image_count(&call->in[0]); n++) {
        ref_image x = ref_image_of(&call->in[0], n);
        x.border = call->op.filter.border;
        x.constant_value = call->op.filter.constant_value;
        for (int64_t row = 0; row < x.height; row++)
            for (int64_t column = 0; column < x.width; column++)
                put_pixel(call, &x, row, column, result);
    }
}

#define TWIN(name, derive)                     \
    static void compute_##name(ref_call *call) \
    {                                          \
        filter(call, name);                    \
    }                                          \
    const ref_twin ref_##name = {derive, compute_##name}

TWIN(sobel, derive_gradient);
TWIN(scharr, derive_gradient);
TWIN(box_filter, derive_filter);
TWIN(gaussian_filter, derive_filter);
TWIN(median_filter, derive_filter);
TWIN(dilate, derive_filter);
TWIN(erode, derive_filter);
