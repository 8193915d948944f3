#include <stdlib.h>
#include <string.h>

#include "validation/dataset/sweep.h"
#include "validation/support/memory.h"
#include "validation/support/random.h"

/* A permutation of [0, count), which stored datasets depend on. A Feistel network permutes the
 * least power of 4 that holds `count`; repeating it until the result is in range permutes the
 * range, in at most four tries on average. */
static uint64_t permuted(uint64_t key, uint64_t count, uint64_t index)
{
    enum { ROUNDS = 8 };
    int half = 1;
    while ((count - 1) >> 2 * half)
        half++;
    const uint64_t mask = (UINT64_C(1) << half) - 1;
    do {
        uint64_t left = index >> half, right = index & mask;
        for (int round = 0; round < ROUNDS; round++) {
            const uint64_t mixed = left ^ (random_at(random_at(key, round), right) & mask);
            left = right;
            right = mixed;
        }
        index = left << half | right;
    } while (index >= count);
    return index;
}

/* Reads the index as a number with one digit for the operator, then one for each key or zip. */
static struct case_text case_at(const struct sweep *sweep, uint64_t index, struct setting *settings,
                                char *room)
{
    uint64_t stride = sweep->total / (uint64_t)sweep->op_count;
    struct case_text text = {.op = op_describe(sweep->ops[index / stride]),
                             .settings = settings,
                             .directory = sweep->directory,
                             .kernel = sweep->kernel,
                             .tolerances = sweep->tolerances};
    for (int i = 0; i < sweep->factor_count; i++) {
        const struct column *column = &sweep->factors[i].column;
        if (!sweep->factors[i].zipped)
            stride /= column->length;
        settings[text.count] = column_setting(column, index / stride % column->length, room);
        text.count += settings[text.count].value != NULL;
        room += column->room;
    }
    return text;
}

/* Holds one case at a time. */
struct workspace {
    struct setting *settings;
    char *room;
};

static struct workspace workspace_for(const struct sweep *sweep)
{
    size_t room = 0;
    for (int i = 0; i < sweep->factor_count; i++)
        room += sweep->factors[i].column.room;
    return (struct workspace){zeroed(sweep->factor_count, sizeof(struct setting)), zeroed(room, 1)};
}

static void workspace_free(struct workspace *space)
{
    free(space->settings);
    free(space->room);
}

bool sweep_each(const struct sweep *sweep, uint64_t seed, sweep_visitor visit, void *user)
{
    struct workspace space = workspace_for(sweep);
    const uint64_t key =
        random_fold(random_at(seed, 0), sweep->info.name, strlen(sweep->info.name));
    /* Bounded even if the visitor filters a vast sampled sweep that has no `where`. */
    const uint64_t end = sweep->total < MAX_SWEEP_CASES ? sweep->total : MAX_SWEEP_CASES;
    uint64_t wanted = sweep->sample ? sweep->sample : end;
    enum visit last = VISIT_TAKEN;
    for (uint64_t i = 0; i < end && wanted && last != VISIT_STOP; i++) {
        const uint64_t index = sweep->sample ? permuted(key, sweep->total, i) : i;
        const struct case_text text = case_at(sweep, index, space.settings, space.room);
        last = visit(user, &text);
        wanted -= last == VISIT_TAKEN;
    }
    workspace_free(&space);
    return last != VISIT_STOP;
}

bool sweep_each_corner(const struct sweep *sweep, sweep_visitor visit, void *user)
{
    int corners = sweep->op_count;
    for (int i = 0; i < sweep->factor_count; i++)
        if (corners < sweep->factors[i].column.cell_count)
            corners = sweep->factors[i].column.cell_count;
    struct workspace space = workspace_for(sweep);
    bool go_on = true;
    for (int corner = 0; go_on && !sweep->sample && corner < corners; corner++) {
        uint64_t index = (uint64_t)(corner % sweep->op_count);
        for (int i = 0; i < sweep->factor_count; i++) {
            const struct column *column = &sweep->factors[i].column;
            if (!sweep->factors[i].zipped)
                index = index * column->length + column_corner(column, corner);
        }
        const struct case_text text = case_at(sweep, index, space.settings, space.room);
        go_on = visit(user, &text) != VISIT_STOP;
    }
    workspace_free(&space);
    return go_on;
}
