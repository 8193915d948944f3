#include "validation/judge/tolerance.h"

#include <stdlib.h>
#include <string.h>

#include "validation/case/keys_internal.h"
#include "validation/case/spelling.h"
#include "validation/dataset/yaml.h"
#include "validation/support/memory.h"
#include "validation/support/shipped.h"

struct row {
    tw_opcode code;
    int output;
    struct tolerance tolerance;
    char *reason;
};

struct tolerances {
    double type_ulp[64];
    struct tolerance quantizing;
    int count;
    struct row *rows;
};

static const char *text_at(const struct yaml_node *map, const char *key, const char *otherwise)
{
    return yaml_get(map, key) ? yaml_get(map, key)->text : otherwise;
}

static bool read_amounts(const struct yaml_node *map, const char *const keys[],
                         struct tolerance *tolerance, struct problem *problem)
{
    if (!yaml_expect(map, YAML_MAP, "a tolerance", problem) || !yaml_check_keys(map, keys, problem))
        return false;
    if (!*text_at(map, "reason", ""))
        return FAIL_NODE(problem, map, "a tolerance needs a reason");
    return (read_amount(text_at(map, "ulp", "0"), &tolerance->ulp, problem) &&
            read_amount(text_at(map, "gathered", "0"), &tolerance->gathered, problem)) ||
           FAIL_AT_NODE(problem, map);
}

static bool read_type(struct tolerances *tolerances, const struct yaml_node *map,
                      struct problem *problem)
{
    static const char *const keys[] = {"dtype", "ulp", "reason", NULL};
    struct tolerance tolerance;
    if (!read_amounts(map, keys, &tolerance, problem))
        return false;
    for (int i = 0; i < yaml_length(yaml_get(map, "dtype")); i++) {
        tw_dtype dtype;
        if (!read_dtype(yaml_item(yaml_get(map, "dtype"), i)->text, &dtype, problem))
            return FAIL_AT_NODE(problem, map);
        tolerances->type_ulp[dtype] = tolerance.ulp;
    }
    return true;
}

static bool read_row(struct tolerances *tolerances, const struct yaml_node *map, const char *name,
                     bool strict, struct problem *problem)
{
    static const char *const keys[] = {"op", "output", "judge", "ulp", "gathered", "reason", NULL};
    static const char *const judges[] = {"standard", "strict", "both", NULL};
    struct row row = {0};
    int judge = 0;
    if (!read_amounts(map, keys, &row.tolerance, problem))
        return false;
    const tw_op_info *op = find_operator(name, problem);
    if (!op || !read_word(text_at(map, "judge", "both"), judges, &judge, problem))
        return FAIL_AT_NODE(problem, map);
    const char *output = text_at(map, "output", tw_op_output(op->code, 0)->name);
    row.code = op->code;
    row.output = tensor_named(op, output, strlen(output)) - op->input_count;
    if (row.output < 0)
        return FAIL_NODE(problem, map, "%s has no output \"%s\"", op->name, output);
    if (judge == !strict)
        return true;
    tolerances->rows =
        must(reallocarray(tolerances->rows, (size_t)tolerances->count + 1, sizeof row));
    row.reason = must(strdup(text_at(map, "reason", "")));
    tolerances->rows[tolerances->count++] = row;
    return true;
}

static bool read_file(struct tolerances *tolerances, const struct shipped_file *file, bool strict,
                      struct problem *problem)
{
    static const char *const keys[] = {"ulp", "reason", NULL};
    struct yaml_node *root = yaml_parse(file->name, file->text, strlen(file->text), problem);
    const struct yaml_node *types = yaml_get(root, "types"), *rows = yaml_get(root, "operators");
    const struct yaml_node *quantizing = yaml_get(root, "quantizing");
    bool ok =
        root && (!quantizing || read_amounts(quantizing, keys, &tolerances->quantizing, problem));
    for (int i = 0; ok && i < yaml_length(types); i++)
        ok = read_type(tolerances, yaml_item(types, i), problem);
    for (int i = 0; ok && i < yaml_length(rows); i++) {
        const struct yaml_node *row = yaml_item(rows, i), *ops = yaml_get(row, "op");
        for (int op = 0; ok && op < yaml_length(ops); op++)
            ok = read_row(tolerances, row, yaml_item(ops, op)->text, strict, problem);
    }
    yaml_tree_free(root);
    return ok;
}

bool tolerances_read(bool strict, struct tolerances **tolerances, struct problem *problem)
{
    *tolerances = zeroed(1, sizeof **tolerances);
    for (const struct shipped_file *file = shipped_files; file->name; file++)
        if (!strncmp(file->name, TOLERANCES, strlen(TOLERANCES)) &&
            !read_file(*tolerances, file, strict, problem))
            return false;
    return true;
}

void tolerances_free(struct tolerances *tolerances)
{
    for (int i = 0; tolerances && i < tolerances->count; i++)
        free(tolerances->rows[i].reason);
    if (tolerances)
        free(tolerances->rows);
    free(tolerances);
}

const char *tolerance_row(const struct tolerances *tolerances, tw_opcode code, int output,
                          struct tolerance *tolerance)
{
    *tolerance = (struct tolerance){0};
    for (int i = 0; i < tolerances->count; i++)
        if (tolerances->rows[i].code == code && tolerances->rows[i].output == output) {
            *tolerance = tolerances->rows[i].tolerance;
            return tolerances->rows[i].reason;
        }
    return NULL;
}

bool tolerance_for(const struct tolerances *tolerances, tw_opcode code, int output, tw_dtype dtype,
                   struct tolerance *tolerance)
{
    if (!tolerance_row(tolerances, code, output, tolerance))
        return false;
    tolerance->ulp += tolerances->type_ulp[dtype];
    tolerance->quantizing_ulp = tolerances->quantizing.ulp;
    return true;
}
