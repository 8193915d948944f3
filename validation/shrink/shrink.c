/* The search, with a device for its oracle. */
#include "validation/shrink/shrink.h"

#include <stdlib.h>

#include "validation/shrink/search.h"
#include "validation/support/clock.h"
#include "validation/support/interrupt.h"

/* A candidate may take SLACK times as long as the slowest answer so far, and the confirming run
 * SLACK times that again. Where a hang is sought, every step forward waits that long. */
static const double SLACK = 3, LEAST_FOR_HANG = 1, LEAST_LIMIT = 10;
static const double SEARCH_SHARE = 0.85; /* of the time; the rest is for the last run */

/* Two faults may show alike, and a cause's example must not shrink into the other's. */
struct origin {
    struct causes *causes;
    json_t *cause;
};

struct shrinker {
    struct tester *tester;
    const json_t *failure;
    const struct origin *origin;
    int rounds;
    double deadline, slowest;
    json_t *latest, *steps; /* the records of the latest failure, and of each best so far */
    FILE *log;
};

static const char *failed_as(const json_t *record)
{
    return text_field(record, json_object_get(record, "failed_as") ? "failed_as" : "status");
}

static bool is_timeout(const json_t *record)
{
    return !strcmp(failed_as(record), status_name(STATUS_TIMEOUT));
}

static bool is_kernel_hang(const json_t *record)
{
    return is_timeout(record) && json_object_get(record, "launches");
}

static bool fails_alike(const json_t *a, const json_t *b)
{
    return !strcmp(failed_as(a), failed_as(b)) && field_is(a, "symptom", text_field(b, "symptom"));
}

bool can_shrink(const json_t *record)
{
    return record && status_fails(status_of(record)) &&
           !strstr(text_field(record, "case"), " refuse=") &&
           !field_is(record, "symptom", KERNEL_MISFIT) &&
           (strcmp(failed_as(record), status_name(STATUS_FAIL)) != 0 ||
            *text_field(record, "variant"));
}

/* From the details' "first: y[3,4] = ...". It is only where the search looks first. */
static struct shape first_wrong(const json_t *record)
{
    static const char label[] = "first: ";
    struct shape wrong = {0};
    char *at = strstr(text_field(record, "details"), label);
    if (at)
        at += strlen(label) + strcspn(at + strlen(label), "[ ");
    while (at && (*at == '[' || *at == ',') && wrong.rank < TW_MAX_RANK)
        wrong.at[wrong.rank++] = strtoll(at + 1, &at, 10);
    return wrong;
}

/* 0 is the rig's own. A large case gets as much more as the rig would give it. */
static double limit_for(const struct shrinker *shrinker, const struct test_case *c, double times)
{
    struct rig rig = *shrinker->tester->rig;
    const bool hangs = is_timeout(shrinker->failure);
    /* There is no telling how long a build may rightly take. */
    if (hangs && !is_kernel_hang(shrinker->failure))
        return 0;
    const uint64_t bytes = trial_footprint(&rig.device, c).device;
    const double usual = rig_timeout(&rig, bytes);
    const double least = hangs && shrinker->slowest > 0 ? LEAST_FOR_HANG : LEAST_LIMIT;
    rig.options.timeout = 0;
    const double limit = times * fmax(least, SLACK * shrinker->slowest) + rig_timeout(&rig, bytes) -
                         rig_timeout(&rig, 0);
    return limit < usual ? limit : 0;
}

/* NULL when time is up. A short limit that is met outside a kernel was too short. */
static json_t *run_case(struct shrinker *shrinker, const struct test_case *c, const char *line,
                        double times)
{
    for (;;) {
        const double started = now(), limit = limit_for(shrinker, c, times);
        json_t *record = tester_try(shrinker->tester,
                                    &(struct attempt){line, shrinker->rounds, .timeout = limit},
                                    shrinker->deadline);
        if (!record || is_kernel_hang(record) || (is_timeout(record) && !limit))
            return record;
        shrinker->slowest = fmax(shrinker->slowest, now() - started);
        if (!is_timeout(record))
            return record;
        json_decref(record);
    }
}

static json_t *run_line(struct shrinker *shrinker, const char *line, double times)
{
    struct test_case c;
    struct problem problem;
    json_t *record =
        case_from_line(line, &c, &problem) ? run_case(shrinker, &c, line, times) : NULL;
    case_free(&c);
    return record;
}

/* Learns how long this machine takes to start a worker, and to build and run the least of cases. */
static void take_measure(struct shrinker *shrinker)
{
    const char *pulse = json_string_value(json_array_get(shrinker->tester->rig->pulse, 0));
    char *line = formatted("%.*s shape=1x1x1", (int)strcspn(pulse, " "), pulse);
    json_decref(run_line(shrinker, line, 1));
    free(line);
}

static enum answer ask_device(void *user, const struct test_case *c, const char *line,
                              struct shape *wrong)
{
    struct shrinker *shrinker = user;
    json_decref(shrinker->latest);
    shrinker->latest = run_case(shrinker, c, line, 1);
    if (!shrinker->latest)
        return ANSWER_STOP;
    *wrong = first_wrong(shrinker->latest);
    const struct origin *origin = shrinker->origin;
    return fails_alike(shrinker->latest, shrinker->failure) &&
                   !(origin &&
                     causes_give_to_another(origin->causes, origin->cause, shrinker->latest))
               ? ANSWER_FAILS_ALIKE
               : ANSWER_NO;
}

static void note_step(void *user, const char *line)
{
    enum { SHOWN = 160 };
    struct shrinker *shrinker = user;
    json_array_append(shrinker->steps, shrinker->latest);
    if (shrinker->log)
        fprintf(shrinker->log, "still fails: %.*s%s\n", SHOWN, line,
                strlen(line) > SHOWN ? " ..." : "");
}

/* A worker that has run many cases may fail one for their sake, and a short limit may have been too
 * short. So the answer is the latest step that also fails in a fresh worker, with more time. */
static json_t *confirm(struct shrinker *shrinker, bool *least)
{
    for (size_t i = json_array_size(shrinker->steps); i-- > 0; *least = false) {
        json_t *step = json_array_get(shrinker->steps, i);
        tester_stop(shrinker->tester);
        json_t *record = run_line(shrinker, text_field(step, "case"), SLACK);
        if (record && fails_alike(record, shrinker->failure))
            return record;
        if (!record) {
            *least = false;
            return json_incref(step);
        }
        json_decref(record);
        if (shrinker->log)
            fputs("that line does not fail alike in a new worker; going back a step\n",
                  shrinker->log);
    }
    return NULL;
}

static json_t *command_with_rounds(const struct rig *rig, const char *verb, const json_t *record,
                                   int rounds)
{
    struct rig repeating = *rig;
    repeating.options.repeat = rounds;
    return rig_command(&repeating, verb, text_field(record, "case"));
}

static int rounds_for(const struct rig *rig, const json_t *failure)
{
    return status_of(failure) == STATUS_FLAKY && rig->options.repeat < FLAKY_ROUNDS
               ? FLAKY_ROUNDS
               : rig->options.repeat;
}

static json_t *shrink(struct tester *tester, const json_t *failure, const struct origin *origin,
                      double seconds, FILE *log)
{
    const struct rig *rig = tester->rig;
    const double started = now();
    struct shrinker shrinker = {tester,
                                failure,
                                origin,
                                rounds_for(rig, failure),
                                started + SEARCH_SHARE * seconds,
                                .steps = must(json_array()),
                                .log = log};
    if (is_kernel_hang(failure))
        take_measure(&shrinker);
    const char *variant = rig->foreign ? "" : text_field(failure, "variant");
    bool least = search_least(&(struct lead){text_field(failure, "case"), *variant ? variant : NULL,
                                             first_wrong(failure)},
                              &(struct oracle){ask_device, note_step, &shrinker});
    shrinker.deadline = started + seconds;
    if (least && !json_array_size(shrinker.steps))
        json_array_append_new(shrinker.steps, json_deep_copy(failure));
    json_t *record = confirm(&shrinker, &least);
    record = record ? record : must(json_deep_copy(failure));
    json_object_set_new(record, "command",
                        command_with_rounds(rig, "validate", record, shrinker.rounds));
    json_object_set_new(record, "least", json_boolean(least));
    json_decref(shrinker.latest);
    json_decref(shrinker.steps);
    return record;
}

json_t *shrink_failure(struct tester *tester, const json_t *failure, double seconds, FILE *log)
{
    return shrink(tester, failure, NULL, seconds, log);
}

static bool is_unfinished(const json_t *cause)
{
    return can_shrink(json_object_get(cause, "example")) &&
           !json_is_true(json_object_get(json_object_get(cause, "shrunk"), "least"));
}

/* Goes on from where an earlier turn ended. */
static void shrink_cause(struct rig *rig, struct origin origin, double seconds)
{
    json_t *cause = origin.cause;
    const json_t *example = json_object_get(cause, "example");
    const json_t *before = json_object_get(cause, "shrunk");
    json_t *failure = must(json_deep_copy(before ? before : example));
    if (before && status_of(example) == STATUS_FLAKY && status_of(failure) != STATUS_FLAKY)
        status_change(failure, STATUS_FLAKY, json_incref(json_object_get(failure, "reason")));
    struct tester tester = {.rig = rig};
    json_t *shrunk = shrink(&tester, failure, &origin, seconds, NULL);
    tester_stop(&tester);
    if (json_is_true(json_object_get(shrunk, "least")) ||
        !field_is(shrunk, "case", text_field(failure, "case")))
        json_object_set(cause, "shrunk", shrunk);
    json_decref(shrunk);
    json_decref(failure);
}

/* Each gets an equal part of the time that is left, and a second turn if others leave some. Among
 * very many, a part still has to be long enough to build a kernel in. */
void shrink_causes(struct rig *rig, struct causes *all, json_t *causes, double seconds)
{
    const double deadline = now() + seconds, least_part = fmin(seconds / 4, 5);
    size_t i = 0;
    json_t *cause = NULL;
    for (int turn = 0; turn < 2; turn++) {
        int waiting = 0;
        json_array_foreach (causes, i, cause)
            waiting += is_unfinished(cause);
        json_array_foreach (causes, i, cause) {
            const double left = deadline - now();
            if (left > 0 && !interrupted() && is_unfinished(cause))
                shrink_cause(rig, (struct origin){all, cause},
                             fmin(left, fmax(left / waiting--, least_part)));
        }
    }
    json_array_foreach (causes, i, cause) {
        const json_t *example = json_object_get(cause, "example");
        const json_t *shrunk = json_object_get(cause, "shrunk");
        if (!can_shrink(example) || rig->foreign)
            continue;
        json_t *command =
            command_with_rounds(rig, "repro", shrunk ? shrunk : example, rounds_for(rig, example));
        json_object_set_new(cause, "repro",
                            json_sprintf("%s -o cause-%zu", json_string_value(command), i + 1));
        json_decref(command);
    }
}
