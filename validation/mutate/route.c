#include "validation/mutate/route.h"

#include <limits.h>
#include <stdlib.h>

#include "validation/support/random.h"

enum {
    CASES_FOR_A_BUILD = 64,
    BYTES_FOR_A_CASE = 1 << 20, /* that take as long as a small case does */
    SOURCE_DISTANCE = 4,
    CASES_FOR_NO_TAILS = 50 /* such cases are few, and alone in seeing a lost fast path */
};

struct ranked {
    double rank;
    int witness;
};

static int compare_ranks(const void *a, const void *b)
{
    const struct ranked *x = a, *y = b;
    return x->rank != y->rank ? (x->rank > y->rank) - (x->rank < y->rank) : x->witness - y->witness;
}

/* Operators may share a program, and then each has code of its own in it. */
static bool are_kin(const struct witness *a, const struct witness *b)
{
    return a->sweep == b->sweep && !strncmp(a->line, b->line, strcspn(a->line, " ") + 1);
}

/* A sweep's witnesses of one operator are neighbours, and get random ranks from 1 to their number.
 * A large one is put back by less than it costs, as it may be the only one to enter a branch. */
static void order_program(const struct witness all[], struct numbers *witnesses)
{
    struct ranked *ranked = zeroed((size_t)witnesses->count, sizeof *ranked);
    for (int first = 0, end = 0; first < witnesses->count; first = end) {
        while (end < witnesses->count &&
               are_kin(&all[witnesses->at[end]], &all[witnesses->at[first]]))
            end++;
        for (int i = first; i < end; i++) {
            const int witness = witnesses->at[i];
            const double turn = 1 + (double)(random_at(0, (uint64_t)i) % (uint64_t)(end - first));
            ranked[i] = (struct ranked){
                turn * sqrt(1 + (double)all[witness].bytes.host / BYTES_FOR_A_CASE), witness};
        }
    }
    qsort(ranked, (size_t)witnesses->count, sizeof *ranked, compare_ranks);
    for (int i = 0; i < witnesses->count; i++)
        witnesses->at[i] = ranked[i].witness;
    free(ranked);
}

void order_witnesses(struct survey *survey)
{
    for (int i = 0; i < survey->program_count; i++)
        order_program(survey->witnesses, &survey->programs[i].witnesses);
}

/* The options of `a` that `b` lacks. */
static int distance(const struct program *a, const struct program *b)
{
    int count = a->origin == b->origin ? 0 : SOURCE_DISTANCE;
    const char *theirs = options_of(b);
    for (const char *word = options_of(a); *word; word += strspn(word, " ")) {
        const size_t length = strcspn(word, " ");
        count += !memmem(theirs, strlen(theirs), word, length + (word[length] != 0));
        word += length;
    }
    return count;
}

/* Of equally unlike programs, the one with the most cases has the most kinds of them. */
static double weight_of(const struct survey *survey, const struct program *program)
{
    const bool no_tails = survey->witnesses[*program->witnesses.at].no_tails;
    return sqrt(program->witnesses.count * (no_tails ? CASES_FOR_NO_TAILS : 1));
}

static bool is_witness(const struct program *program, int witness)
{
    return witness >= 0 && numbers_hold(&program->witnesses, program->witnesses.count, witness);
}

void route_lay(struct route *route, const struct survey *survey, const struct numbers *programs,
               int likely, int hinted)
{
    enum { LAID = -1 };
    int *nearest = zeroed((size_t)programs->count, sizeof *nearest);
    *route = (struct route){zeroed((size_t)programs->count, sizeof *route->stops), 0};
    for (int i = 0; i < programs->count; i++)
        likely = is_witness(&survey->programs[programs->at[i]], hinted) ? programs->at[i] : likely;
    for (int i = 0; i < programs->count; i++)
        nearest[i] = INT_MAX - (programs->at[i] != likely);
    while (route->count < programs->count) {
        int best = 0;
        double most = LAID;
        for (int i = 0; i < programs->count; i++) {
            const double merit =
                (nearest[i] + 0.5) * weight_of(survey, &survey->programs[programs->at[i]]);
            if (nearest[i] != LAID && (merit > most || nearest[i] == INT_MAX)) {
                most = nearest[i] == INT_MAX ? INFINITY : merit;
                best = i;
            }
        }
        const struct program *chosen = &survey->programs[programs->at[best]];
        route->stops[route->count++] = (struct stop){programs->at[best], chosen->killers.count,
                                                     is_witness(chosen, hinted) ? hinted : -1, 0};
        nearest[best] = LAID;
        for (int i = 0; i < programs->count; i++)
            if (nearest[i] > 0)
                nearest[i] =
                    (int)fmin(nearest[i], distance(&survey->programs[programs->at[i]], chosen));
    }
    free(nearest);
}

/* The cases that go before a program's own order. */
static int favourites(const struct stop *stop)
{
    return stop->killers + (stop->hinted >= 0);
}

/* The Nth stop gets an Nth of the cases that the first does, with its build counted among them. */
static struct stop *next_stop(const struct route *route, const struct survey *survey)
{
    struct stop *best = NULL;
    int64_t least = INT64_MAX;
    for (struct stop *stop = route->stops; stop < route->stops + route->count; stop++) {
        const int64_t due = (int64_t)(stop->done + CASES_FOR_A_BUILD) * (stop - route->stops + 1);
        if (due < least &&
            stop->done < favourites(stop) + survey->programs[stop->program].witnesses.count) {
            least = due;
            best = stop;
        }
    }
    return best;
}

bool route_next(struct route *route, const struct survey *survey, int *witness, int *program)
{
    for (struct stop *stop = NULL; (stop = next_stop(route, survey));) {
        const struct program *at = &survey->programs[stop->program];
        const bool hinted = stop->hinted >= 0 && !stop->done;
        const int turn = stop->done++ - favourites(stop);
        *program = stop->program;
        *witness = hinted     ? stop->hinted
                   : turn < 0 ? at->killers.at[-1 - turn]
                              : at->witnesses.at[turn];
        if (hinted || (*witness != stop->hinted &&
                       (turn < 0 || !numbers_hold(&at->killers, stop->killers, *witness))))
            return true;
    }
    return false;
}

int route_unstarted(const struct route *route)
{
    int count = 0;
    for (int i = 0; i < route->count; i++)
        count += !route->stops[i].done;
    return count;
}

void route_share(struct route *from, struct route *to)
{
    *to = (struct route){zeroed((size_t)from->count, sizeof *to->stops), 0};
    int kept = 0;
    for (int i = 0, unstarted = 0; i < from->count; i++)
        if (!from->stops[i].done && unstarted++ % 2 == 0)
            to->stops[to->count++] = from->stops[i];
        else
            from->stops[kept++] = from->stops[i];
    from->count = kept;
}

void route_free(struct route *route)
{
    free(route->stops);
    *route = (struct route){0};
}
