#include "validation/run/preflight.h"

#include <stdlib.h>

#include "validation/own/own_op.h"
#include "validation/report/view.h"
#include "validation/support/memory.h"
#include "validation/worker/tester.h"

static bool failed_to_build(const json_t *record)
{
    return status_of(record) == STATUS_ERROR &&
           strstr(text_field(record, "symptom"), step_name(STEP_BUILDING)) &&
           json_object_get(record, "details");
}

static void print_log(const char *log)
{
    enum { MOST_LINES = 200 };
    for (int i = 0; *log && i < MOST_LINES; i++) {
        const size_t length = strcspn(log, "\n");
        print_line(stderr, "%.*s", (int)length, log);
        log += length + (log[length] != 0);
    }
}

static void *next_line(json_t *lines, void *place)
{
    place = json_object_iter_next(lines, place);
    return place && json_is_string(json_object_iter_value(place)) ? place : NULL;
}

/* `lines` has a case for each set of options. Whatever else goes wrong is for the run to tell. */
static bool preflight(struct tester *tester, const struct user_kernel *kernel, json_t *lines,
                      struct problem *problem)
{
    const struct rig *rig = tester->rig;
    if (!rig->runs_kernels)
        return FAIL(problem, "%s has an OpenCL kernel, which the %s%s cannot run", kernel->path,
                    rig->has_device ? "backend " : "", rig->backend_name);
    struct own_op *own = own_op_of(kernel->ops[0]->code);
    if (own && !own_op_compile(own, problem))
        return false;
    /* A worker has only the references that were loaded before it started. */
    if (own)
        tester_stop(tester);
    json_t *first = NULL, *record = NULL;
    void *next = json_object_iter(lines);
    do {
        json_decref(record);
        record = tester_try(
            tester,
            &(struct attempt){json_string_value(json_object_iter_value(next)), .build_only = true},
            INFINITY);
        first = first ? first : json_incref(record);
    } while (failed_to_build(record) && (next = next_line(lines, next)));
    const bool misfit = field_is(record, "symptom", KERNEL_MISFIT) ||
                        strstr(text_field(record, "symptom"), step_name(STEP_REFERENCE)),
               ok = next && !misfit;
    if (!next)
        print_log(text_field(first, "details"));
    if (!ok)
        problem_set(problem, "%s", text_field(misfit ? record : first, "reason"));
    json_decref(first);
    json_decref(record);
    return ok;
}

bool preflight_selection(struct rig *rig, const struct selection *selection,
                         struct problem *problem)
{
    struct tester tester = {.rig = rig};
    bool ok = true;
    for (const struct kernel_use *use = selection->extras.uses; ok && use; use = use->next)
        ok = !use->cases || preflight(&tester, use->kernel, use->builds, problem);
    tester_stop(&tester);
    return ok;
}

bool preflight_line(struct rig *rig, const char *line, struct problem *problem)
{
    struct tester tester = {.rig = rig};
    struct test_case c;
    json_t *lines = must(json_pack("{ss}", "", line));
    const bool ok = case_from_line(line, &c, problem) &&
                    (!c.kernel || preflight(&tester, c.kernel, lines, problem));
    tester_stop(&tester);
    json_decref(lines);
    case_free(&c);
    return ok;
}
