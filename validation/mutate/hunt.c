#include "validation/mutate/hunt.h"

#include <stdlib.h>

#include "validation/mutate/duel.h"
#include "validation/mutate/hints.h"
#include "validation/mutate/host.h"
#include "validation/mutate/route.h"
#include "validation/run/pool.h"
#include "validation/support/clock.h"
#include "validation/support/interrupt.h"

/* A context keeps every program that it has built. */
enum { BUILDS_FOR_A_WORKER = 100 };

struct chase {
    const struct mutant *mutant;
    int seats, cases;
    int killer; /* the program, or -1 */
    double started;
};

struct seat {
    struct chase *chase; /* NULL while it is idle */
    struct route route;
    struct duel duel;
    bool waits; /* for the memory that its duel needs, or to be alone */
    int builds;
};

struct hunt {
    struct hunt_setup setup;
    struct problem *problem;
    struct chase *chases;
    int started, done;
    bool ended;
    struct seat seats[MAX_WORKERS];
    int seat_count;
};

/* Where kernels run in the worker's own memory, a mutant may have written anywhere in it. A GPU
 * faults instead, and is slow to open. */
static void leave_chase(struct hunt *hunt, struct seat *seat, bool sound)
{
    seat->builds += seat->route.count - route_unstarted(&seat->route);
    if (!sound || runs_on_host(hunt->setup.crew->rig) || seat->builds > BUILDS_FOR_A_WORKER) {
        duel_abandon(&seat->duel);
        seat->builds = 0;
    }
    route_free(&seat->route);
    seat->chase->seats--;
    seat->chase = NULL;
}

static int count_witnesses(const struct hunt *hunt, const struct mutant *mutant)
{
    int count = 0;
    for (int i = 0; i < mutant->programs.count; i++)
        count += hunt->setup.survey->programs[mutant->programs.at[i]].witnesses.count;
    return count;
}

static void deliver(struct hunt *hunt, const struct chase *chase, const char *status)
{
    json_t *record = chase->mutant->record;
    json_object_update_new(record,
                           json_pack("{ss si si sf}", "status", status, "cases_run", chase->cases,
                                     "cases_reaching", count_witnesses(hunt, chase->mutant),
                                     "seconds", now() - chase->started));
    hunt->done++;
    hunt->ended |= !hunt->setup.deliver(hunt->setup.user, record);
}

static void note_killer(struct hunt *hunt, const struct seat *seat)
{
    const struct survey *survey = hunt->setup.survey;
    struct numbers *killers = &seat->duel.program->killers;
    const int witness = (int)(seat->duel.witness - survey->witnesses);
    seat->chase->killer = (int)(seat->duel.program - survey->programs);
    if (!numbers_hold(killers, killers->count, witness))
        numbers_add(killers, witness);
}

static void end_chase(struct hunt *hunt, struct seat *winner, enum duel_end end, json_t *result)
{
    struct chase *chase = winner->chase;
    json_t *record = chase->mutant->record;
    const bool sound = status_of(result) == STATUS_FAIL ||
                       (end == DUEL_INVALID && status_of(result) == STATUS_ERROR);
    json_object_set_new(record, "case", json_string(winner->duel.witness->line));
    if (end == DUEL_KILLED) {
        json_object_set(record, "failed_as", json_object_get(result, "status"));
        note_killer(hunt, winner);
    } else {
        json_object_set(record, "details", json_object_get(result, "details"));
    }
    json_object_set(record, "reason", json_object_get(result, "reason"));
    for (struct seat *seat = hunt->seats; seat < hunt->seats + hunt->seat_count; seat++)
        if (seat->chase == chase)
            leave_chase(hunt, seat, seat == winner && sound);
    deliver(hunt, chase, end == DUEL_KILLED ? "killed" : "invalid");
}

static void next_duel(struct hunt *hunt, struct seat *seat)
{
    const struct survey *survey = hunt->setup.survey;
    struct chase *chase = seat->chase;
    int witness = 0, program = 0;
    if ((!hunt->setup.most_cases || chase->cases < hunt->setup.most_cases) &&
        route_next(&seat->route, survey, &witness, &program)) {
        seat->duel.witness = &survey->witnesses[witness];
        seat->duel.program = &survey->programs[program];
        seat->duel.alone = false;
        seat->waits = true;
        chase->cases++;
        return;
    }
    leave_chase(hunt, seat, true);
    if (!chase->seats)
        deliver(hunt, chase, "survived");
}

static void join_chase(struct hunt *hunt, struct seat *seat, struct chase *chase)
{
    seat->chase = chase;
    seat->duel =
        (struct duel){hunt->setup.crew, (int)(seat - hunt->seats), .bug = chase->mutant->bug};
    chase->seats++;
    next_duel(hunt, seat);
}

/* Mutants come in the order of the source, and neighbours tend to die of the same program. */
static void start_chase(struct hunt *hunt, struct seat *seat)
{
    struct chase *chase = &hunt->chases[hunt->started];
    *chase =
        (struct chase){&hunt->setup.mutants->at[hunt->started++], .killer = -1, .started = now()};
    if (!chase->mutant->programs.count) {
        deliver(hunt, chase, "unreached");
        return;
    }
    const struct chase *neighbour = chase;
    while (neighbour > hunt->chases && neighbour->killer < 0)
        neighbour--;
    route_lay(&seat->route, hunt->setup.survey, &chase->mutant->programs, neighbour->killer,
              hinted_witness(hunt->setup.hints, hunt->setup.survey, chase->mutant->record));
    join_chase(hunt, seat, chase);
}

/* A survivor needs every build, so at the end idle seats share those. */
static void find_work(struct hunt *hunt, struct seat *seat)
{
    while (!seat->chase && !hunt->ended && hunt->started < hunt->setup.mutants->count)
        start_chase(hunt, seat);
    struct seat *busiest = seat;
    for (struct seat *other = hunt->seats; !seat->chase && other < hunt->seats + hunt->seat_count;
         other++)
        if (other->chase && other->chase->cases > 1 &&
            route_unstarted(&other->route) > route_unstarted(&busiest->route) &&
            (!hunt->setup.most_cases || other->chase->cases < hunt->setup.most_cases))
            busiest = other;
    if (busiest == seat)
        return;
    route_share(&busiest->route, &seat->route);
    join_chase(hunt, seat, busiest->chase);
}

/* A duel that must be alone goes before the others that wait. */
static bool has_room(const struct hunt *hunt, const struct seat *seat)
{
    struct footprint used = {0};
    for (const struct seat *other = hunt->seats; other < hunt->seats + hunt->seat_count; other++) {
        if (!other->chase || other == seat)
            continue;
        if (seat->duel.alone ? !other->waits : other->duel.alone)
            return false;
        if (!other->waits) {
            used.host += other->duel.witness->bytes.host;
            used.device += other->duel.witness->bytes.device;
        }
    }
    return fits_beside(hunt->setup.crew->rig, seat->duel.witness->bytes, used);
}

static void collect(struct hunt *hunt, struct seat *seat)
{
    json_t *result = NULL;
    const enum duel_end end = duel_advance(&seat->duel, &result);
    if (end == DUEL_PASSED) {
        next_duel(hunt, seat);
    } else if (end == DUEL_WAITS) {
        seat->waits = true;
    } else if (end == DUEL_VOID) {
        problem_set(hunt->problem,
                    "the device now fails with no mutant, perhaps from too many --jobs: %s\n%s",
                    text_field(result, "reason"), seat->duel.witness->line);
        hunt->ended = true;
    } else if (end != DUEL_GOES_ON) {
        end_chase(hunt, seat, end, result);
    }
    json_decref(result);
}

static bool goes_on(const struct hunt *hunt)
{
    return !hunt->ended && !interrupted() && hunt->done < hunt->setup.mutants->count;
}

bool hunt_mutants(const struct hunt_setup *setup, struct problem *problem)
{
    struct hunt *hunt = zeroed(1, sizeof *hunt);
    *hunt =
        (struct hunt){*setup, problem, zeroed((size_t)setup->mutants->count, sizeof(struct chase)),
                      .seat_count = setup->crew->count};
    struct seat *const end = hunt->seats + hunt->seat_count;
    order_witnesses(setup->survey);
    while (goes_on(hunt)) {
        for (struct seat *seat = hunt->seats; seat < end && goes_on(hunt); seat++) {
            if (seat->chase && !seat->waits)
                collect(hunt, seat);
            find_work(hunt, seat);
            if (seat->chase && seat->waits && has_room(hunt, seat)) {
                seat->waits = false;
                duel_begin(&seat->duel);
            }
        }
        setup->progress(setup->user);
        if (goes_on(hunt))
            crew_wait(setup->crew);
    }
    for (struct seat *seat = hunt->seats; seat < end; seat++)
        if (seat->chase)
            leave_chase(hunt, seat, false);
    const bool whole = !hunt->ended && hunt->done == setup->mutants->count;
    free(hunt->chases);
    free(hunt);
    return whole;
}
