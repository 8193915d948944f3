/* The `reference` block, and the operators that have been read. */
#include <stdlib.h>

#include "validation/case/keys_internal.h"
#include "validation/case/spelling.h"
#include "validation/kernel/reading.h"
#include "validation/own/own_op.h"
#include "validation/support/memory.h"

/* Far past any that the library will have. */
enum { FIRST_OWN_CODE = 1 << 20 };

static struct own_op *latest;

struct own_op *own_op_of(tw_opcode code)
{
    struct own_op *op = (int)code >= FIRST_OWN_CODE ? latest : NULL;
    while (op && op->info.code != code)
        op = op->next;
    return op;
}

/* A name must mean one thing on a case line, in a sweep and in the `kernel` block. */
static bool check_name(const struct own_op *op, const struct yaml_node *node, const char *what,
                       struct problem *problem)
{
    struct key key;
    if (!check_identifier(node, what, problem))
        return false;
    char *spaced = formatted(" %s ", node->text);
    const bool taken = key_parse(&op->info, node->text, &key) ||
                       strstr(" name suite op zip sample where source entry options args global "
                              "local launches scratch zero broadcast empty scalar "
                              "ulp rtol atol reason min max ceil_div round_up ",
                              spaced);
    free(spaced);
    enum { LONGEST = 31 };
    if (strlen(node->text) > LONGEST)
        return FAIL_NODE(problem, node, "the name of %s may have %d letters", what, LONGEST);
    return !taken ||
           FAIL_NODE(problem, node, "the name \"%s\" is taken; give %s another", node->text, what);
}

static bool read_tensors(struct own_op *op, const struct yaml_node *block, bool inputs,
                         struct problem *problem)
{
    const char *key = inputs ? "inputs" : "outputs";
    const struct yaml_node usual = {YAML_SCALAR, block->file, block->line,
                                    .text = inputs ? "x" : "y"};
    const struct yaml_node *names = yaml_get(block, key) ? yaml_get(block, key) : &usual;
    const int most = inputs ? REF_MAX_INPUTS : REF_MAX_OUTPUTS;
    if (yaml_length(names) < 1 || yaml_length(names) > most)
        return FAIL_NODE(problem, names, "an operator has 1 to %d %s", most, key);
    for (int i = 0; i < yaml_length(names); i++) {
        if (!check_name(op, yaml_item(names, i), "a tensor", problem))
            return false;
        op->tensors[op->info.input_count + op->info.output_count] = (struct own_tensor){
            {sizeof(tw_tensor_info), must(strdup(yaml_item(names, i)->text)), .in_place = inputs},
            .rank = TW_RANK_UNSET};
        ++*(inputs ? &op->info.input_count : &op->info.output_count);
    }
    return true;
}

static bool read_attributes(struct own_op *op, const struct yaml_node *map, struct problem *problem)
{
    if (!yaml_expect(map, YAML_MAP, "attributes", problem))
        return false;
    if (map->count > MAX_KERNEL_ATTRIBUTES)
        return FAIL_NODE(problem, map, "an operator may have %d attributes", MAX_KERNEL_ATTRIBUTES);
    for (const struct yaml_pair *pair = map->pairs; pair < map->pairs + map->count; pair++) {
        const char *name = pair->key->text, *text = pair->value->text;
        if (!check_name(op, pair->key, "an attribute", problem) ||
            !yaml_expect(pair->value, YAML_SCALAR, name, problem))
            return false;
        tw_attribute_info *attribute = &op->attributes[op->info.attribute_count++];
        *attribute = (tw_attribute_info){
            sizeof *attribute, must(strdup(name)),
            .kind = text[strspn(text, "+-0123456789")] ? TW_ATTRIBUTE_FLOAT : TW_ATTRIBUTE_INTEGER};
        tw_op usual = {.code = op->info.code};
        char spelt[ATTRIBUTE_CHARS];
        if (!op_set(&usual, name, text, problem))
            return FAIL_AT_NODE(problem, pair->value);
        attribute->default_text = must(strdup(op_get(&usual, op->info.attribute_count - 1, spelt)));
    }
    return true;
}

/* The first input is what the others follow. */
static bool check_followers(const struct own_op *op, const struct yaml_node *map, const char *what,
                            struct problem *problem)
{
    const char *names[MAX_TENSORS] = {0};
    for (int i = 1; tensor_info(&op->info, i); i++)
        names[i - 1] = op->tensors[i].info.name;
    if (yaml_get(map, op->tensors->info.name))
        return FAIL_NODE(problem, map, "%s: the cases give that of the first input, %s", what,
                         op->tensors->info.name);
    return !map ||
           (yaml_expect(map, YAML_MAP, what, problem) && yaml_check_keys(map, names, problem));
}

static bool read_follower(struct own_op *op, const struct yaml_node *block,
                          struct own_tensor *tensor, struct problem *problem)
{
    const struct yaml_node *dtype = yaml_get(yaml_get(block, "dtypes"), tensor->info.name),
                           *shape = yaml_get(yaml_get(block, "shapes"), tensor->info.name);
    if (dtype && !yaml_expect(dtype, YAML_SCALAR, "a dtype", problem))
        return false;
    if (dtype && !read_dtype(dtype->text, &tensor->dtype, problem))
        return FAIL_AT_NODE(problem, dtype);
    if (dtype && !(op->info.dtypes & TW_DTYPE_BIT(tensor->dtype)))
        return FAIL_NODE(problem, dtype, OWN_OP_UNQUANTIZED);
    if (shape && op->each)
        return FAIL_NODE(
            problem, shape,
            "with `each`, the inputs broadcast to the output; other shapes need `entry`");
    if (shape && yaml_length(shape) > TW_MAX_RANK)
        return FAIL_NODE(problem, shape, "a shape has at most %d axes", TW_MAX_RANK);
    tensor->rank = shape ? yaml_length(shape) : TW_RANK_UNSET;
    struct user_kernel *unused = zeroed(1, sizeof *unused);
    bool ok = true;
    for (int i = 0; ok && i < tensor->rank; i++)
        ok = formula_read(&(struct kernel_reading){unused, &op->info, problem}, yaml_item(shape, i),
                          "shapes", false, &tensor->shape[i]);
    free(unused);
    return ok;
}

static bool read_function(struct own_op *op, const struct yaml_node *block, const char *directory,
                          struct problem *problem)
{
    const struct yaml_node *each = yaml_get(block, "each"), *entry = yaml_get(block, "entry");
    if (!each == !entry)
        return FAIL_NODE(problem, block,
                         "name the reference's function in either \"each\" (it takes one element) "
                         "or \"entry\" (whole tensors)");
    if (!check_identifier(each ? each : entry, each ? "each" : "entry", problem))
        return false;
    op->each = each;
    op->entry = must(strdup((each ? each : entry)->text));
    if (each && op->info.output_count > 1)
        return FAIL_NODE(problem, each, "a function of one element has one output; use \"entry\"");
    return source_read(block, directory, &op->source_path, &op->source, problem);
}

static bool read_block(struct own_op *op, const struct yaml_node *block, const char *directory,
                       struct problem *problem)
{
    static const char *const keys[] = {"source",     "each",   "entry",  "inputs", "outputs",
                                       "attributes", "shapes", "dtypes", NULL};
    const struct yaml_node *attributes = yaml_get(block, "attributes");
    bool ok = yaml_expect(block, YAML_MAP, "reference", problem) &&
              yaml_check_keys(block, keys, problem) && read_tensors(op, block, true, problem) &&
              read_tensors(op, block, false, problem) &&
              (!attributes || read_attributes(op, attributes, problem)) &&
              read_function(op, block, directory, problem) &&
              check_followers(op, yaml_get(block, "shapes"), "shapes", problem) &&
              check_followers(op, yaml_get(block, "dtypes"), "dtypes", problem);
    for (int i = 1; ok && tensor_info(&op->info, i); i++)
        ok = read_follower(op, block, &op->tensors[i], problem);
    return ok;
}

const struct own_op *own_op_read(const struct yaml_node *root, const char *directory,
                                 struct problem *problem)
{
    const struct yaml_node *name = yaml_get(root, "op"), *block = yaml_get(root, "reference");
    const bool named =
        name && yaml_get(root, "kernel")
            ? check_identifier(name, "op", problem)
            : FAIL_NODE(problem, block,
                        "a reference needs an \"op\" to name it, and a \"kernel\" to judge");
    if (!named)
        return NULL;
    struct own_op *op = zeroed(1, sizeof *op);
    op->info =
        (tw_op_info){sizeof op->info, latest ? latest->info.code + 1 : (tw_opcode)FIRST_OWN_CODE,
                     must(strdup(name->text)), "own", .formula = ""};
    for (tw_dtype dtype = TW_BOOL; tw_dtype_describe(dtype); dtype++)
        op->info.dtypes |= tw_dtype_describe(dtype)->is_quantized ? 0 : TW_DTYPE_BIT(dtype);
    op->path = must(strdup(root->file));
    op->next = latest;
    latest = op;
    return read_block(op, block, directory, problem) ? op : NULL;
}
