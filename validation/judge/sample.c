#include "validation/judge/sample.h"

#include "validation/support/random.h"

static double count_products(const ref_call *call)
{
    return (double)ref_terms(call) * (double)ref_count(&call->out[0].tensor);
}

bool is_costly(const ref_call *call)
{
    return count_products(call) > MOST_PRODUCTS;
}

/* All of its indices but one are first or last: for a matrix, the outer rows and columns. */
static bool on_an_edge(const ref_tensor *y, const int64_t at[])
{
    int inner = 0;
    for (int axis = 0; axis < y->rank; axis++)
        inner += at[axis] > 0 && at[axis] < y->shape[axis] - 1;
    return inner <= 1;
}

int64_t choose_sample(const ref_call *call, uint64_t seed, bool chosen[])
{
    const ref_tensor *y = &call->out[0].tensor;
    const uint64_t below = (uint64_t)(0x1p64 * MOST_PRODUCTS / 4 / count_products(call));
    int64_t at[TW_MAX_RANK] = {0}, number = 0;
    for (int64_t index = 0, count = ref_count(y); index < count; index++) {
        chosen[index] = on_an_edge(y, at) || random_at(seed, (uint64_t)index) < below;
        number += chosen[index];
        for (int axis = y->rank - 1; axis >= 0 && ++at[axis] == y->shape[axis]; axis--)
            at[axis] = 0;
    }
    return number;
}
