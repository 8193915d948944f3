#include "validation/worker/tester.h"

#include <stdlib.h>

#include "validation/report/view.h"
#include "validation/support/clock.h"
#include "validation/support/interrupt.h"
#include "validation/worker/serve.h"

enum { KEPT_OUTPUT = 8192, MOST_KINDS = 16384 };

static void send_next(struct tester *tester)
{
    if (!tester->worker.pid) {
        worker_service *service = tester->rig->options.service;
        worker_start(&tester->worker, service ? service : serve_cases, tester->rig);
        tester->suspect = false;
        tester->fresh = true;
    }
    json_t *request =
        tester->suspect ? json_pack("{sb}", "pulse", 1) : json_incref(tester->request);
    worker_send(&tester->worker, request, STEP_OWN, rig_timeout(tester->rig, 0));
    json_decref(request);
}

void tester_begin(struct tester *tester, const struct attempt *attempt)
{
    tester->request =
        must(json_pack("{ss si sf ss* sb sb ss* ss* sf}", "line", attempt->line, "repeat",
                       attempt->repeat, "timeout", attempt->timeout, "after", attempt->after,
                       "build_only", attempt->build_only, "untimed", attempt->untimed, "variant",
                       attempt->variant, "knobs", attempt->knobs, "to_beat", attempt->to_beat));
    send_next(tester);
}

/* Whether a new worker would fail this way too, so that a flood need not cost one for each case.
 * An error must show twice: the library never tries a failed build again. */
static bool is_lasting(const struct tester *tester, const json_t *record)
{
    json_t *kinds = tester->rig->failures;
    char *kind = formatted("%s %s %s", text_field(record, "op"), text_field(record, "symptom"),
                           text_field(record, "build_options"));
    if (tester->fresh && json_object_size(kinds) < MOST_KINDS)
        count_up(kinds, kind);
    const long long count = integer_field(kinds, kind);
    free(kind);
    return count > (status_of(record) == STATUS_ERROR);
}

/* Of a long one, the start has a simulator's first report and the end a driver's last words. */
static void keep_output(json_t *record, const char *output)
{
    const size_t length = strlen(output);
    json_object_set_new(record, "output",
                        length <= KEPT_OUTPUT
                            ? json_text(output)
                            : json_taking(formatted("%.*s\n...\n%s", KEPT_OUTPUT / 2, output,
                                                    output + length - KEPT_OUTPUT / 2)));
}

static json_t *make_record(struct tester *tester, json_t *fields)
{
    const char *line = text_field(tester->request, "line");
    json_t *record = must(json_pack("{ss ss%}", "case", line, "op", line, strcspn(line, " ")));
    json_object_update_new(record, fields);
    char *output = worker_take_output(&tester->worker);
    if (output && status_fails(status_of(record)))
        keep_output(record, output);
    else
        worker_show_output(output);
    free(output);
    return record;
}

json_t *tester_collect(struct tester *tester)
{
    json_t *message = NULL;
    const enum news news = worker_news(&tester->worker, &message);
    if (news == NO_NEWS)
        return NULL;
    if (tester->suspect) {
        free(worker_take_output(&tester->worker));
        if (!json_is_true(json_object_get(message, "sound")))
            worker_kill(&tester->worker);
        json_decref(message);
        tester->suspect = false;
        send_next(tester);
        return NULL;
    }
    json_t *record = make_record(tester, message);
    const bool spoiled = !json_object_del(record, "spoiled");
    tester->launched = tester->worker.whereabouts->launched;
    tester->suspect = tester->rig->has_device && status_fails(status_of(record));
    if (news == LOST || spoiled || (tester->suspect && !is_lasting(tester, record)))
        worker_kill(&tester->worker);
    tester->fresh = false;
    json_decref(tester->request);
    tester->request = NULL;
    return record;
}

json_t *tester_try(struct tester *tester, const struct attempt *attempt, double deadline)
{
    json_t *record = NULL;
    if (interrupted() || now() >= deadline)
        return NULL;
    tester_begin(tester, attempt);
    while (!record && !interrupted() && now() < deadline) {
        workers_wait((const struct worker *[]){&tester->worker}, 1);
        record = tester_collect(tester);
    }
    if (!record)
        tester_stop(tester);
    return record;
}

void tester_stop(struct tester *tester)
{
    struct rig *rig = tester->rig;
    if (tester->request || tester->suspect || rig->unloading)
        worker_kill(&tester->worker);
    else
        rig->unloading = worker_stop(&tester->worker, rig_start_timeout(rig));
    json_decref(tester->request);
    tester->request = NULL;
}
