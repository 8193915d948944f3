#include "validation/judge/sample.h"

#include <string.h>

#include "validation/judge/box.h"
#include "validation/support/random.h"

#define MOST_PRODUCTS 0x1p29
#define SAMPLED_PRODUCTS 0x1p27

static double count_products(const ref_call *call, const tw_box *box)
{
    return (double)ref_terms(call) * (double)box_volume(box, call->out[0].tensor.rank);
}

bool is_costly(const ref_call *call, const tw_box *box)
{
    return count_products(call, box) > MOST_PRODUCTS;
}

/* All of its indices but one are first or last: for a matrix, the outer rows and columns. */
static bool on_an_edge(const tw_box *box, int rank, const int64_t at[])
{
    int inner = 0;
    for (int axis = 0; axis < rank; axis++)
        inner += at[axis] > box->begin[axis] && at[axis] < box->end[axis] - 1;
    return inner <= 1;
}

int64_t choose_sample(const ref_call *call, const tw_box *box, uint64_t seed, bool chosen[])
{
    const ref_tensor *y = &call->out[0].tensor;
    const bool all = !is_costly(call, box);
    const uint64_t below =
        all ? 0 : (uint64_t)(0x1p64 * SAMPLED_PRODUCTS / count_products(call, box));
    const int64_t count = box_volume(box, y->rank);
    int64_t at[TW_MAX_RANK], number = 0;
    memcpy(at, box->begin, sizeof at);
    for (int64_t turn = 0; turn < count; turn++) {
        int64_t index = 0;
        for (int axis = 0; axis < y->rank; axis++)
            index = index * y->shape[axis] + at[axis];
        chosen[index] =
            all || on_an_edge(box, y->rank, at) || random_at(seed, (uint64_t)index) < below;
        number += chosen[index];
        for (int axis = y->rank - 1; axis >= 0 && ++at[axis] == box->end[axis]; axis--)
            at[axis] = box->begin[axis];
    }
    return number < count ? number : 0;
}
