/* A `kernel` block as a whole, and the kernels that have been read. */
#include <stdlib.h>

#include "validation/case/keys_internal.h"
#include "validation/kernel/reading.h"
#include "validation/own/own_op.h"
#include "validation/support/memory.h"
#include "validation/support/path.h"
#include "validation/support/random.h"

static struct known {
    struct user_kernel kernel;
    struct known *next;
    bool whole;
} * latest;

const struct user_kernel *kernel_known(const char *path)
{
    for (const struct known *known = latest; known; known = known->next)
        if (known->whole && !strcmp(known->kernel.path, path))
            return &known->kernel;
    return NULL;
}

bool kernel_serves(const struct user_kernel *kernel, const tw_op_info *op)
{
    bool found = false;
    for (int i = 0; i < kernel->op_count; i++)
        found |= kernel->ops[i] == op;
    return found;
}

bool kernel_lists(const struct user_kernel *kernel, int attribute, const char *text)
{
    bool found = false;
    for (char *const *value = kernel->values[attribute]; value && *value; value++)
        found |= !strcmp(*value, text);
    return found;
}

static bool check_keys(const struct kernel_reading *reading, const struct yaml_node *block)
{
    static const char *const fixed[] = {"source", "entry",    "options",  "args", "global",
                                        "local",  "launches", "scratch",  "zero", "dtype",
                                        "layout", "where",    "tolerance"};
    const char *keys[COUNT(fixed) + ASK_COUNT + MAX_TENSORS + MAX_KERNEL_ATTRIBUTES + 1] = {0};
    char dtypes[MAX_TENSORS][64];
    const char **next = mempcpy(keys, fixed, sizeof fixed);
    for (int i = 0; i < ASK_COUNT; i++)
        *next++ = ask_names[i];
    for (int i = 0; tensor_info(reading->op, i); i++) {
        snprintf(dtypes[i], sizeof dtypes[i], "%s.dtype", tensor_info(reading->op, i)->name);
        *next++ = dtypes[i];
    }
    for (int i = 0; i < reading->op->attribute_count; i++)
        *next++ = op_attribute(reading->op->code, i)->name;
    return yaml_expect(block, YAML_MAP, "kernel", reading->problem) &&
           yaml_check_keys(block, keys, reading->problem);
}

static bool same_form(const tw_op_info *a, const tw_op_info *b)
{
    bool same = !own_op_of(a->code) && a->input_count == b->input_count &&
                a->output_count == b->output_count && a->attribute_count == b->attribute_count;
    for (int i = 0; same && tensor_info(a, i); i++)
        same = !strcmp(tensor_info(a, i)->name, tensor_info(b, i)->name);
    for (int i = 0; same && i < a->attribute_count; i++)
        same = !strcmp(op_attribute(a->code, i)->name, op_attribute(b->code, i)->name);
    return same;
}

static bool read_tolerance(const struct kernel_reading *reading, const struct yaml_node *root)
{
    const struct yaml_node *inner = yaml_get(yaml_get(root, "kernel"), "tolerance"),
                           *outer = yaml_get(root, "tolerance");
    if (inner && outer)
        return FAIL_NODE(reading->problem, inner, "the tolerance is also on line %d", outer->line);
    struct own_tolerances *tolerances = &reading->kernel->tolerances;
    if (!own_tolerances_read(inner ? inner : outer, reading->op, tolerances, reading->problem))
        return false;
    for (int i = 0; own_op_of(reading->op->code) && i < reading->op->output_count; i++)
        if (!own_tolerance_of(tolerances, op_output(reading->op->code, i)->name).set)
            return FAIL_NODE(reading->problem, yaml_get(root, "reference"),
                             "your own reference needs a tolerance for %s, like \"tolerance: {ulp: "
                             "4}\"; ulp: 0 asks for exact results",
                             op_output(reading->op->code, i)->name);
    return true;
}

static uint64_t fold_node(uint64_t hash, const struct yaml_node *node)
{
    hash = random_fold(random_at(hash, (uint64_t)node->count), node->text, strlen(node->text));
    for (int i = 0; i < node->count; i++)
        hash = node->kind == YAML_MAP
                   ? fold_node(fold_node(hash, node->pairs[i].key), node->pairs[i].value)
                   : fold_node(hash, node->items[i]);
    return hash;
}

const struct user_kernel *kernel_read(const struct yaml_node *root, const char *directory,
                                      const tw_op_info *const ops[], int op_count,
                                      struct problem *problem)
{
    const struct yaml_node *block = yaml_get(root, "kernel");
    for (int i = 1; i < op_count; i++)
        if (!same_form(ops[0], ops[i])) {
            (void)FAIL_NODE(
                problem, block,
                "one kernel cannot serve both %s and %s, whose tensors or attributes differ",
                ops[0]->name, ops[i]->name);
            return NULL;
        }
    struct known *known = zeroed(1, sizeof *known);
    struct user_kernel *kernel = &known->kernel;
    *kernel = (struct user_kernel){path_tidy(must(strdup(root->file))),
                                   zeroed((size_t)op_count, sizeof(tw_op_info *)), op_count,
                                   .layouts = 1U << LAYOUT_DENSE, .only_in_place = TW_NOT_IN_PLACE};
    memcpy(kernel->ops, ops, (size_t)op_count * sizeof(tw_op_info *));
    known->next = latest;
    latest = known;
    const struct kernel_reading reading = {kernel, ops[0], problem};
    known->whole = check_keys(&reading, block) && launches_read(&reading, block) &&
                   options_pieces_read(&reading, yaml_get(block, "options")) &&
                   filter_read(&reading, block) && read_tolerance(&reading, root) &&
                   source_read(block, directory, &kernel->source_path, &kernel->source, problem);
    if (!known->whole)
        return NULL;
    kernel->hash = fold_node(random_fold(0, kernel->source, strlen(kernel->source)), root);
    const struct own_op *own = own_op_of(ops[0]->code);
    if (own)
        kernel->hash = random_fold(kernel->hash, own->source, strlen(own->source));
    return kernel;
}
