#include "src/core/overlap.h"

#include <string.h>

/* The sums of each step times a count from 0 to its `most`. Steps are distinct and descending. */
struct lattice {
    int count;
    struct {
        int64_t step, most;
    } term[2 * (TW_MAX_RANK + 1)];
};

/* Returns false if the step was there already. */
static bool add_term(struct lattice *lattice, int64_t step, int64_t most)
{
    int at = 0;
    while (at < lattice->count && lattice->term[at].step > step)
        at++;
    if (at < lattice->count && lattice->term[at].step == step) {
        lattice->term[at].most += most;
        return false;
    }
    memmove(&lattice->term[at + 1], &lattice->term[at],
            (size_t)(lattice->count++ - at) * sizeof *lattice->term);
    lattice->term[at].step = step;
    lattice->term[at].most = most;
    return true;
}

static int64_t reach_from(const struct lattice *lattice, int first)
{
    int64_t reach = 0;
    for (int i = first; i < lattice->count; i++)
        reach += lattice->term[i].step * lattice->term[i].most;
    return reach;
}

bool twi_may_overlap_itself(const tw_desc *desc)
{
    if (tw_desc_elements(desc) == 0)
        return false;
    struct lattice lattice = {0};
    for (int axis = 0; axis < desc->rank; axis++)
        if (desc->shape[axis] > 1 &&
            !add_term(&lattice, desc->strides[axis], desc->shape[axis] - 1))
            return true;
    for (int i = 0; i < lattice.count; i++)
        if (lattice.term[i].step <= reach_from(&lattice, i + 1))
            return true;
    return false;
}

static void add_bytes_of(struct lattice *lattice, const tw_desc *desc)
{
    const int64_t item = (int64_t)twi_item_bytes(desc);
    add_term(lattice, 1, item - 1);
    for (int axis = 0; axis < desc->rank; axis++)
        if (desc->shape[axis] > 1 && desc->strides[axis] > 0)
            add_term(lattice, desc->strides[axis] * item, desc->shape[axis] - 1);
}

static int64_t common_divisor(int64_t a, int64_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

/* The large steps only make multiples of their common divisor, so the small ones must make up the
 * remainder. This tells long views with unlike strides apart without a search. */
static bool remainders_fit(const struct lattice *lattice, int first, int64_t target)
{
    int64_t divisor = 0;
    for (int i = first; i < lattice->count; i++) {
        divisor = common_divisor(lattice->term[i].step, divisor);
        if (target % divisor > reach_from(lattice, i + 1))
            return false;
    }
    return true;
}

static bool may_reach(const struct lattice *lattice, int first, int64_t target, int *budget)
{
    if (first == lattice->count)
        return target == 0;
    if (!remainders_fit(lattice, first, target))
        return false;
    const int64_t step = lattice->term[first].step, rest = reach_from(lattice, first + 1);
    int64_t count = target / step;
    if (count > lattice->term[first].most)
        count = lattice->term[first].most;
    for (; count >= 0 && target - count * step <= rest; count--)
        if (--*budget < 0 || may_reach(lattice, first + 1, target - count * step, budget))
            return true;
    return false;
}

static int64_t first_byte(const tw_desc *desc, int64_t origin)
{
    return origin + desc->offset * (int64_t)twi_item_bytes(desc);
}

/* Counting up from a's first byte and down from b's last, the two meet if the distance between
 * those bytes is a sum of steps of both. */
bool twi_may_overlap(const tw_desc *a, int64_t a_origin, const tw_desc *b, int64_t b_origin)
{
    if (tw_desc_elements(a) == 0 || tw_desc_elements(b) == 0)
        return false;
    const int64_t distance = b_origin + tw_desc_bytes(b) - 1 - first_byte(a, a_origin);
    struct lattice lattice = {0};
    add_bytes_of(&lattice, a);
    add_bytes_of(&lattice, b);
    int budget = 10000;
    return distance >= 0 && may_reach(&lattice, 0, distance, &budget);
}

bool twi_same_elements(const tw_desc *a, int64_t a_origin, const tw_desc *b, int64_t b_origin)
{
    if (!twi_same_shape(a, b) || twi_item_bytes(a) != twi_item_bytes(b))
        return false;
    if (tw_desc_elements(a) == 0)
        return true;
    for (int axis = 0; axis < a->rank; axis++)
        if (a->shape[axis] > 1 && a->strides[axis] != b->strides[axis])
            return false;
    return first_byte(a, a_origin) == first_byte(b, b_origin);
}
