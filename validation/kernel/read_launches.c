/* What a `kernel` block launches, and with which arguments. */
#include <ctype.h>
#include <stdlib.h>

#include "validation/case/keys_internal.h"
#include "validation/kernel/reading.h"
#include "validation/support/memory.h"

const struct scalar_type scalar_types[] = {{"int", TW_S32, INT32_MIN, INT32_MAX},
                                           {"uint", TW_U32, 0, UINT32_MAX},
                                           {"long", TW_S64, INT64_MIN, INT64_MAX},
                                           {"ulong", TW_S64, 0, INT64_MAX},
                                           {"float", TW_F32, 0, 0},
                                           {"short", TW_S16, INT16_MIN, INT16_MAX},
                                           {"ushort", TW_U16, 0, UINT16_MAX},
                                           {"char", TW_S8, INT8_MIN, INT8_MAX},
                                           {"uchar", TW_U8, 0, UINT8_MAX},
                                           {0}};

bool check_identifier(const struct yaml_node *node, const char *what, struct problem *problem)
{
    enum { LONGEST = 255 };
    size_t length = 0;
    if (!yaml_expect(node, YAML_SCALAR, what, problem))
        return false;
    while (isalnum((unsigned char)node->text[length]) || node->text[length] == '_')
        length++;
    return (length && length <= LONGEST && !node->text[length] &&
            !isdigit((unsigned char)*node->text)) ||
           FAIL_NODE(problem, node, "%s must be a name as in C, not \"%.80s\"", what, node->text);
}

static bool read_scratch(const struct kernel_reading *reading, const struct yaml_node *map)
{
    struct user_kernel *kernel = reading->kernel;
    struct problem *problem = reading->problem;
    if (!yaml_expect(map, YAML_MAP, "scratch", problem))
        return false;
    if (map->count > MAX_KERNEL_SCRATCH)
        return FAIL_NODE(problem, map, "a kernel may have %d scratch buffers", MAX_KERNEL_SCRATCH);
    for (const struct yaml_pair *pair = map->pairs; pair < map->pairs + map->count; pair++) {
        const char *name = pair->key->text;
        struct kernel_scratch *scratch = &kernel->scratch[kernel->scratch_count++];
        scratch->name = must(strdup(name));
        if (tensor_named(reading->op, name, strlen(name)) != NO_TENSOR)
            return FAIL_NODE(problem, pair->key, "scratch: %s is a tensor of %s; pick another name",
                             name, reading->op->name);
        if (!check_identifier(pair->key, "a scratch buffer", problem) ||
            !formula_read(reading, pair->value, name, false, &scratch->bytes))
            return false;
    }
    return true;
}

/* A tensor or a scratch buffer. */
static bool read_buffer(const struct kernel_reading *reading, const struct yaml_node *node,
                        struct kernel_argument *argument)
{
    const struct user_kernel *kernel = reading->kernel;
    struct problem *problem = reading->problem;
    *argument = (struct kernel_argument){
        PASS_TENSOR, tensor_named(reading->op, node->text, strlen(node->text)), .line = node->line};
    for (int i = 0; i < kernel->scratch_count; i++)
        if (!strcmp(kernel->scratch[i].name, node->text))
            *argument = (struct kernel_argument){PASS_SCRATCH, i, .line = node->line};
    if (argument->number != NO_TENSOR)
        return true;
    problem_set(problem, "\"%.80s\" is no buffer; %s has", node->text, reading->op->name);
    for (int i = 0; tensor_info(reading->op, i); i++)
        problem_append(problem, "%s %s", i ? "," : "", tensor_info(reading->op, i)->name);
    for (int i = 0; i < kernel->scratch_count; i++)
        problem_append(problem, ", %s", kernel->scratch[i].name);
    return FAIL_AT_NODE(problem, node);
}

static bool read_list(const struct kernel_reading *reading, struct yaml_pair pair,
                      struct kernel_argument *argument)
{
    const bool scales = !strcmp(pair.key->text, "scales");
    if (!read_buffer(reading, pair.value, argument))
        return false;
    if (argument->kind != PASS_TENSOR)
        return FAIL_NODE(reading->problem, pair.value, "only a tensor has %s", pair.key->text);
    argument->kind = scales ? PASS_SCALES : PASS_ZEROS;
    *(scales ? &reading->kernel->names.scales : &reading->kernel->names.zeros) |=
        1U << argument->number;
    reading->kernel->names.lists |= 1U << argument->number;
    return true;
}

static bool read_optional(const struct kernel_reading *reading, const struct yaml_node *node,
                          struct kernel_argument *argument)
{
    if (!read_buffer(reading, node, argument))
        return false;
    if (argument->kind != PASS_TENSOR || !tensor_info(reading->op, argument->number)->optional)
        return FAIL_NODE(reading->problem, node, "%s is not an optional tensor of %s", node->text,
                         reading->op->name);
    reading->kernel->optional |= 1U << argument->number;
    return true;
}

static bool read_argument(const struct kernel_reading *reading, const struct yaml_node *node,
                          struct kernel_argument *argument)
{
    struct problem *problem = reading->problem;
    if (node->kind == YAML_SCALAR) {
        if (!read_buffer(reading, node, argument)) {
            problem_append(problem, "; a number is written like {int: \"%.80s\"}", node->text);
            return false;
        }
        reading->kernel->passed |= argument->kind == PASS_TENSOR ? 1U << argument->number : 0;
        return true;
    }
    if (node->kind != YAML_MAP || node->count != 1)
        return FAIL_NODE(problem, node,
                         "an argument is a tensor's name, or one pair like {int: \"x.size\"}; an "
                         "expression with a comma needs quotes");
    const char *kinds[COUNT(scalar_types) + 5] = {"local", "scales", "zeros", "longs", "optional"};
    const struct yaml_pair pair = *node->pairs;
    *argument = (struct kernel_argument){PASS_LOCAL, .line = node->line};
    for (int i = 0; scalar_types[i].name; i++)
        if (!strcmp(kinds[5 + i] = scalar_types[i].name, pair.key->text))
            *argument =
                (struct kernel_argument){PASS_SCALAR, .type = &scalar_types[i], .line = node->line};
    if (!yaml_check_keys(node, kinds, problem)) {
        for (int i = 0; kinds[i]; i++)
            problem_append(problem, "%s%s", i ? ", " : "; an argument is one of ", kinds[i]);
        return false;
    }
    if (yaml_get(node, "optional"))
        return read_optional(reading, pair.value, argument);
    if (yaml_get(node, "longs")) {
        argument->kind = PASS_LONGS;
        return list_name_read(reading, pair.value, &argument->value);
    }
    return argument->type || yaml_get(node, "local")
               ? formula_read(reading, pair.value, pair.key->text, true, &argument->value)
               : read_list(reading, pair, argument);
}

static bool read_sizes(const struct kernel_reading *reading, const struct yaml_node *map,
                       struct kernel_launch *launch)
{
    const struct yaml_node *global = yaml_get(map, "global"), *local = yaml_get(map, "local");
    launch->dimensions = yaml_length(global);
    if (launch->dimensions < 1 || launch->dimensions > COUNT(launch->global))
        return FAIL_NODE(reading->problem, global, "global has 1 to 3 sizes, not %d",
                         launch->dimensions);
    if (local && yaml_length(local) != launch->dimensions)
        return FAIL_NODE(reading->problem, local,
                         "local must have as many sizes as global: %d, not %d", launch->dimensions,
                         yaml_length(local));
    for (int i = 0; i < launch->dimensions; i++)
        if (!formula_read(reading, yaml_item(global, i), "global", false, &launch->global[i]) ||
            (local &&
             !formula_read(reading, yaml_item(local, i), "local", false, &launch->local[i])))
            return false;
    return true;
}

static bool read_launch(const struct kernel_reading *reading, const struct yaml_node *map)
{
    static const char *const needed[] = {"entry", "args", "global"};
    struct problem *problem = reading->problem;
    struct kernel_launch *launch = &reading->kernel->launches[reading->kernel->launch_count++];
    for (int i = 0; i < COUNT(needed); i++)
        if (!yaml_get(map, needed[i]))
            return FAIL_NODE(problem, map, "the kernel needs \"%s\"", needed[i]);
    const struct yaml_node *entry = yaml_get(map, "entry"), *arguments = yaml_get(map, "args");
    if (!check_identifier(entry, "entry", problem))
        return false;
    if (yaml_length(arguments) > MAX_KERNEL_ARGUMENTS)
        return FAIL_NODE(problem, arguments, "a launch may have %d arguments",
                         MAX_KERNEL_ARGUMENTS);
    launch->entry = must(strdup(entry->text));
    launch->line = arguments->line;
    launch->argument_count = yaml_length(arguments);
    launch->arguments = zeroed((size_t)launch->argument_count, sizeof *launch->arguments);
    for (int i = 0; i < launch->argument_count; i++)
        if (!read_argument(reading, yaml_item(arguments, i), &launch->arguments[i]))
            return false;
    return read_sizes(reading, map, launch);
}

static bool read_launch_list(const struct kernel_reading *reading, const struct yaml_node *block,
                             const struct yaml_node *list)
{
    static const char *const keys[] = {"entry", "args", "global", "local", NULL};
    struct problem *problem = reading->problem;
    for (int i = 0; keys[i]; i++)
        if (yaml_get(block, keys[i]))
            return FAIL_NODE(problem, yaml_get(block, keys[i]),
                             "with `launches`, %s belongs in each of them", keys[i]);
    if (yaml_length(list) < 1 || yaml_length(list) > MAX_KERNEL_LAUNCHES)
        return FAIL_NODE(problem, list, "a kernel has 1 to %d launches", MAX_KERNEL_LAUNCHES);
    for (int i = 0; i < yaml_length(list); i++) {
        const struct yaml_node *map = yaml_item(list, i);
        if (!yaml_expect(map, YAML_MAP, "a launch", problem) ||
            !yaml_check_keys(map, keys, problem) || !read_launch(reading, map))
            return false;
    }
    return true;
}

static bool read_cleared(const struct kernel_reading *reading, const struct yaml_node *names)
{
    struct user_kernel *kernel = reading->kernel;
    for (int i = 0; i < yaml_length(names); i++) {
        const struct yaml_node *name = yaml_item(names, i);
        struct kernel_argument buffer;
        if (!yaml_expect(name, YAML_SCALAR, "zero", reading->problem) ||
            !read_buffer(reading, name, &buffer))
            return false;
        if (buffer.kind == PASS_SCRATCH)
            kernel->scratch[buffer.number].cleared = true;
        else if (buffer.number < reading->op->input_count)
            return FAIL_NODE(reading->problem, name,
                             "zero clears outputs and scratch buffers, and %s is an input",
                             name->text);
        else
            kernel->cleared |= 1U << buffer.number;
    }
    return true;
}

bool launches_read(const struct kernel_reading *reading, const struct yaml_node *block)
{
    const struct yaml_node *scratch = yaml_get(block, "scratch"),
                           *list = yaml_get(block, "launches");
    return (!scratch || read_scratch(reading, scratch)) &&
           (list ? read_launch_list(reading, block, list) : read_launch(reading, block)) &&
           read_cleared(reading, yaml_get(block, "zero"));
}
