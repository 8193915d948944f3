#include "validation/mutate/duel.h"

#include "validation/mutate/host.h"

/* A mutant may run for LEAST_SECONDS, and SLACK times as long as its case did in the survey. It has
 * hung only if that is also MARGIN times what the case takes now, in a fresh worker. */
static const double LEAST_SECONDS = 1, SLACK = 10, MARGIN = 4;

/* A longer gap between two looks was a suspended job. */
static const double LONGEST_LOOK = 4;

void duel_begin(struct duel *duel)
{
    const double usual = rig_timeout(duel->crew->rig, duel->witness->bytes.device);
    if (!duel->hang)
        duel->limit =
            LEAST_SECONDS + SLACK * duel->witness->effort + MARGIN * duel->program->warm_up;
    duel->spent = duel->looked = 0;
    crew_send(duel->crew, duel->hand,
              json_pack("{ss sf sO*}", "line", duel->witness->line, "timeout",
                        fmax(usual, MARGIN * duel->limit), "bug", duel->hang ? NULL : duel->bug));
}

/* An endless kernel takes a share of the device from the other workers, so it is not left to run
 * into the usual timeout. */
static json_t *find_hang(struct duel *duel)
{
    const struct hand *hand = &duel->crew->hands[duel->hand];
    const double before = duel->looked;
    const bool runs = !duel->hang && hand->busy && hand->worker.whereabouts->step == STEP_RUNNING;
    duel->looked = runs ? effort_of(duel->crew->rig, hand->worker.pid) : 0;
    if (before != 0 && duel->looked != 0)
        duel->spent += fmin(duel->looked - before, LONGEST_LOOK);
    return duel->spent <= duel->limit
               ? NULL
               : json_pack("{sb ss ss so}", "outlasted", 1, "status", status_name(STATUS_TIMEOUT),
                           "symptom", "a hang while running", "reason",
                           json_sprintf("still running after %.3g s", duel->limit));
}

static bool struck_while(const json_t *record, enum step step)
{
    const char *when = strstr(text_field(record, "symptom"), " while ");
    return when && !strcmp(when + strlen(" while "), step_name(step));
}

static enum duel_end try_again(struct duel *duel, json_t **record)
{
    json_decref(*record);
    *record = NULL;
    duel_begin(duel);
    return DUEL_GOES_ON;
}

static enum duel_end blame(const json_t *record)
{
    return struck_while(record, STEP_OPENING)    ? DUEL_VOID
           : struck_while(record, STEP_BUILDING) ? DUEL_INVALID
                                                 : DUEL_KILLED;
}

/* What was timed by the clock, as all is on a GPU, may have been stalled by others, and so must
 * hang again, alone. */
static enum duel_end compare_hang(struct duel *duel, json_t **record)
{
    const double effort = number_field(*record, "effort");
    const bool stands = MARGIN * effort <= duel->limit;
    json_t *hang = duel->hang;
    const bool by_processor = runs_on_host(duel->crew->rig) && json_object_get(hang, "outlasted");
    duel->hang = NULL;
    if (status_of(*record) != STATUS_PASS) {
        json_decref(hang);
        return DUEL_VOID;
    }
    json_decref(*record);
    *record = hang;
    if (stands && (duel->alone || by_processor))
        return blame(hang);
    duel->alone |= stands;
    duel->program->warm_up = fmax(duel->program->warm_up, effort);
    json_decref(hang);
    *record = NULL;
    return DUEL_WAITS;
}

enum duel_end duel_advance(struct duel *duel, json_t **record)
{
    *record = crew_collect(duel->crew, duel->hand);
    if (!*record && !(*record = find_hang(duel)))
        return DUEL_GOES_ON;
    if (duel->hang)
        return compare_hang(duel, record);
    const enum status status = status_of(*record);
    if (duel->program->warm_up == 0)
        duel->program->warm_up = number_field(*record, "effort");
    if (status == STATUS_TIMEOUT) {
        duel->hang = json_incref(*record);
        crew_replace(duel->crew, duel->hand, false);
        return try_again(duel, record);
    }
    if (status == STATUS_FAIL)
        return DUEL_KILLED;
    if (status == STATUS_ERROR &&
        (struck_while(*record, STEP_BUILDING) || field_is(*record, "symptom", KERNEL_MISFIT)))
        return DUEL_INVALID;
    if (!status_fails(status)) {
        json_decref(*record);
        *record = NULL;
        return DUEL_PASSED;
    }
    /* The machine may have run out of memory, or another mutant may have reset the GPU. */
    if (duel->struck)
        return blame(*record);
    duel->struck = true;
    crew_replace(duel->crew, duel->hand, false);
    return try_again(duel, record);
}

void duel_abandon(struct duel *duel)
{
    json_decref(duel->hang);
    duel->hang = NULL;
    crew_replace(duel->crew, duel->hand, true);
}
