/* A tuning serves a whole class of shapes, so passing the one case that it was found on is not
 * enough. */
#include <stdlib.h>

#include "validation/run/selection.h"
#include "validation/tune/tune.h"

struct vetting {
    struct tester *tester;
    const struct test_case *tuned;
    const char *variant;
    tw_knobs knobs;
    json_t *failure;
};

/* Other types are other kernels, which the tuning never reaches. */
static bool is_fit(const struct vetting *vetting, const struct test_case *c)
{
    return c->refuse == TW_OK && !c->no_tails && !c->no_workarounds && !has_knobs(c) &&
           c->tensors[0].desc.dtype == vetting->tuned->tensors[0].desc.dtype &&
           case_output(c, 0)->desc.dtype == case_output(vetting->tuned, 0)->desc.dtype;
}

static bool vet_case(void *user, const struct selected *selected)
{
    struct vetting *vetting = user;
    struct test_case c = *selected->c;
    if (!is_fit(vetting, &c))
        return true;
    c.variant = vetting->variant;
    c.knobs = vetting->knobs;
    char *line = case_line(&c);
    json_t *record =
        tester_try(vetting->tester, &(struct attempt){line, .untimed = true}, INFINITY);
    free(line);
    if (!record)
        vetting->failure = json_pack("{ss}", "status", "skip");
    else if (status_fails(status_of(record)))
        vetting->failure = json_incref(record);
    json_decref(record);
    return !vetting->failure;
}

json_t *vet_candidate(struct tester *tester, const struct test_case *tuned, const char *variant,
                      const char *knobs)
{
    const char *op = tuned->info->name;
    const struct selection_options options = {.ops = {1, &op}, .shard = 1, .shards = 1};
    struct vetting vetting = {tester, tuned, .variant = variant};
    struct selection selection;
    struct problem problem;
    tw_knobs_read(knobs, &vetting.knobs, NULL);
    if (!selection_open(&options, &selection, &problem) ||
        !selection_each(&selection, vet_case, &vetting, &problem))
        vetting.failure =
            json_pack("{ss so}", "status", "error", "reason", json_text(problem.text));
    selection_free(&selection);
    return vetting.failure;
}
