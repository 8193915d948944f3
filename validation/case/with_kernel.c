/* What a user's kernel changes about a case. */
#include <stdlib.h>

#include "validation/case/keys_internal.h"
#include "validation/case/reading.h"
#include "validation/case/spelling.h"
#include "validation/dataset/dataset.h"
#include "validation/kernel/call.h"
#include "validation/kernel/fit.h"
#include "validation/support/memory.h"
#include "validation/support/path.h"

bool case_find_kernel(const struct case_text *text, const struct user_kernel **kernel,
                      struct problem *problem)
{
    *kernel = text->kernel;
    for (int i = 0; i < text->count; i++) {
        if (strcmp(text->settings[i].key, field_name(FIELD_KERNEL)) != 0)
            continue;
        char *path = read_path(text->settings[i].value, text->directory);
        *kernel = dataset_find_kernel(path_tidy(path), problem);
        free(path);
        return *kernel || FAIL_AT(problem, "kernel");
    }
    return true;
}

/* Where the kernel lists values for an attribute, the first stands in for a default that is not
 * among them. An `expect` holds only for the real default. */
static void take_attributes(const struct case_text *text, struct test_case *c)
{
    struct key key;
    for (int i = 0; i < text->count; i++)
        if (key_parse(c->info, text->settings[i].key, &key) && key.field == FIELD_EXPECT)
            return;
    for (int i = 0; i < c->info->attribute_count; i++) {
        const tw_attribute_info *attribute = op_attribute(c->op.code, i);
        char *const *values = c->kernel->values[i];
        if (values && !kernel_lists(c->kernel, i, attribute->default_text))
            op_set(&c->op, attribute->name, *values, &(struct problem){""});
    }
}

bool case_take_kernel(const struct case_text *text, struct test_case *c, struct problem *problem)
{
    if (!case_find_kernel(text, &c->kernel, problem))
        return false;
    if (!c->kernel)
        return true;
    if (!kernel_serves(c->kernel, c->info))
        return FAIL(problem, "the kernel of %s is for %s, not %s", c->kernel->path,
                    c->kernel->ops[0]->name, c->info->name);
    c->in_place = c->kernel->only_in_place;
    take_attributes(text, c);
    return true;
}

bool case_check_kernel(const struct test_case *c, struct problem *problem)
{
    const enum fit fit = kernel_fit(c, false, problem);
    if (fit != FIT_TAKEN)
        return fit == FIT_LEFT_OUT &&
               FAIL_AT(problem, "the kernel of %s does not take this case", c->kernel->path);
    struct kernel_call call;
    const bool ok = kernel_call_make(c, &call, problem);
    kernel_call_free(&call);
    return ok;
}

struct own_tolerance case_tolerance(const struct test_case *c, int output)
{
    const struct case_tensor *tensor = case_output(c, output);
    return tensor->tolerance.set || !c->kernel
               ? tensor->tolerance
               : own_tolerance_of(&c->kernel->tolerances, tensor->info->name);
}

char *case_tolerance_text(const struct test_case *c)
{
    struct text text = {0};
    for (int i = 0; i < c->info->output_count; i++) {
        const struct own_tolerance tolerance = case_tolerance(c, i);
        if (!tolerance.set || !case_output(c, i)->given)
            continue;
        const char *separator = text.stream ? "; " : "";
        fprintf(text.stream ? text.stream : text_open(&text), "%s%s ", separator,
                case_output(c, i)->info->name);
        own_tolerance_print(text.stream, &tolerance);
    }
    return text.stream ? text_close(&text) : NULL;
}
