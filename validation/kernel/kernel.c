/* A `kernel` block as a whole, and the kernels that have been read. */
#include <stdlib.h>

#include "validation/case/keys_internal.h"
#include "validation/kernel/reading.h"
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
        *next++ = tw_op_attribute(reading->op->code, i)->name;
    return yaml_expect(block, YAML_MAP, "kernel", reading->problem) &&
           yaml_check_keys(block, keys, reading->problem);
}

static bool same_form(const tw_op_info *a, const tw_op_info *b)
{
    bool same = a->input_count == b->input_count && a->output_count == b->output_count &&
                a->attribute_count == b->attribute_count;
    for (int i = 0; same && tensor_info(a, i); i++)
        same = !strcmp(tensor_info(a, i)->name, tensor_info(b, i)->name);
    for (int i = 0; same && i < a->attribute_count; i++)
        same = !strcmp(tw_op_attribute(a->code, i)->name, tw_op_attribute(b->code, i)->name);
    return same;
}

static bool read_source(const struct kernel_reading *reading, const struct yaml_node *block,
                        const char *directory)
{
    struct user_kernel *kernel = reading->kernel;
    const struct yaml_node *source = yaml_get(block, "source");
    if (!source)
        return FAIL_NODE(reading->problem, block,
                         "the kernel needs \"source\", the name of its .cl file");
    if (!yaml_expect(source, YAML_SCALAR, "source", reading->problem))
        return false;
    kernel->source_path = path_within(directory, source->text);
    kernel->source = source_text_read(kernel->source_path, reading->problem);
    return kernel->source || FAIL_AT(reading->problem, "%s:%d: source", source->file, source->line);
}

static bool read_tolerance(const struct kernel_reading *reading, const struct yaml_node *root)
{
    const struct yaml_node *inner = yaml_get(yaml_get(root, "kernel"), "tolerance"),
                           *outer = yaml_get(root, "tolerance");
    if (inner && outer)
        return FAIL_NODE(reading->problem, inner, "the tolerance is also on line %d", outer->line);
    return own_tolerances_read(inner ? inner : outer, reading->op, &reading->kernel->tolerances,
                               reading->problem);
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
    *kernel = (struct user_kernel){must(strdup(root->file)),
                                   zeroed((size_t)op_count, sizeof(tw_op_info *)), op_count,
                                   .layouts = 1U << LAYOUT_DENSE, .only_in_place = TW_NOT_IN_PLACE};
    memcpy(kernel->ops, ops, (size_t)op_count * sizeof(tw_op_info *));
    known->next = latest;
    latest = known;
    const struct kernel_reading reading = {kernel, ops[0], problem};
    known->whole = check_keys(&reading, block) && launches_read(&reading, block) &&
                   options_pieces_read(&reading, yaml_get(block, "options")) &&
                   filter_read(&reading, block) && read_tolerance(&reading, root) &&
                   read_source(&reading, block, directory);
    if (!known->whole)
        return NULL;
    kernel->hash = fold_node(random_fold(0, kernel->source, strlen(kernel->source)), root);
    return kernel;
}
