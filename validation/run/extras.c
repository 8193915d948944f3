#include "validation/run/extras.h"

#include <stdlib.h>

#include "validation/kernel/call.h"
#include "validation/kernel/fit.h"
#include "validation/report/view.h"
#include "validation/support/memory.h"

enum { TRIED_BUILDS = 16, COUNTED_BUILDS = 10000 };

static struct kernel_use *use_of(struct extras *extras, const struct user_kernel *kernel)
{
    struct kernel_use **link = &extras->uses;
    while (*link && (*link)->kernel != kernel)
        link = &(*link)->next;
    if (!*link) {
        *link = zeroed(1, sizeof **link);
        **link =
            (struct kernel_use){kernel, .left_out = must(json_object()), .ops = must(json_object()),
                                .builds = must(json_object()), .untried = must(json_array())};
    }
    return *link;
}

static void add_tolerance(struct extras *extras, const struct test_case *c)
{
    char *text = case_tolerance_text(c);
    if (text && !extras->tolerances)
        extras->tolerances = must(json_object());
    if (text)
        count_among(extras->tolerances, text, "others");
    free(text);
}

void extras_add(struct extras *extras, const struct test_case *c, const char *line)
{
    add_tolerance(extras, c);
    if (!c->kernel)
        return;
    struct kernel_use *use = use_of(extras, c->kernel);
    struct kernel_call call;
    struct problem checked_before;
    use->cases++;
    json_object_set(use->ops, c->info->name, json_true());
    extras->kernel_cases++;
    if (kernel_call_make(c, &call, &checked_before) &&
        json_object_size(use->builds) < COUNTED_BUILDS &&
        !json_object_get(use->builds, call.options))
        json_object_set_new_nocheck(use->builds, call.options,
                                    json_object_size(use->builds) < TRIED_BUILDS ? json_string(line)
                                                                                 : json_null());
    kernel_call_free(&call);
}

void extras_name(struct extras *extras, const struct user_kernel *kernel)
{
    use_of(extras, kernel);
}

void extras_note_untried(struct extras *extras, const struct user_kernel *kernel, json_t *untried)
{
    const char *key = NULL;
    json_t *value = NULL, *list = use_of(extras, kernel)->untried;
    json_object_foreach (untried, key, value)
        json_array_append_new(list, json_text(key));
}

void extras_leave_out(struct extras *extras, const struct test_case *c, const char *cause)
{
    struct kernel_use *use = use_of(extras, c->kernel);
    json_t *counts = use->left_out, *text = json_text(cause);
    if (!json_object_get(use->ops, c->info->name))
        json_object_set(use->ops, c->info->name, json_false());
    if (!strcmp(cause, WHERE_IS_FALSE))
        count_up(counts, cause);
    else
        count_among(counts, json_string_value(text), "other causes");
    json_decref(text);
}

static const char *starved_op(const struct kernel_use *use)
{
    for (int i = 0; i < use->kernel->op_count; i++)
        if (json_is_false(json_object_get(use->ops, use->kernel->ops[i]->name)))
            return use->kernel->ops[i]->name;
    return NULL;
}

bool extras_check(const struct extras *extras, struct problem *problem)
{
    const struct kernel_use *use = extras->uses;
    while (use && !starved_op(use))
        use = use->next;
    if (!use)
        return true;
    const struct formula *where = &use->kernel->where;
    if (json_object_get(use->left_out, WHERE_IS_FALSE))
        problem_set(problem, "%s:%d: `where` leaves the kernel no case of %s: \"%.200s\"",
                    use->kernel->path, where->line, starved_op(use), where->text);
    else
        problem_set(problem, "%s: the kernel takes no case of %s", use->kernel->path,
                    starved_op(use));
    const char *cause = NULL;
    json_t *count = NULL;
    json_object_foreach (use->left_out, cause, count)
        problem_append(problem, "\n  left out %lld: %s", json_integer_value(count), cause);
    return false;
}

void extras_record(const struct extras *extras, json_t *run)
{
    if (extras->uses)
        json_object_set_new(run, "kernels", json_array());
    for (const struct kernel_use *use = extras->uses; use; use = use->next)
        json_array_append_new(
            json_object_get(run, "kernels"),
            json_pack("{so so sI sI sO sO}", "dataset", json_text(use->kernel->path), "source",
                      json_text(use->kernel->source_path), "cases", (json_int_t)use->cases,
                      "builds", (json_int_t)json_object_size(use->builds), "left_out",
                      use->left_out, "untried", use->untried));
    json_object_set(run, "tolerances", extras->tolerances);
}

void extras_free(struct extras *extras)
{
    for (struct kernel_use *use = extras->uses, *next = NULL; use; use = next) {
        next = use->next;
        json_decref(use->left_out);
        json_decref(use->untried);
        json_decref(use->ops);
        json_decref(use->builds);
        free(use);
    }
    json_decref(extras->tolerances);
}
