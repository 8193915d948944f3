#include "validation/case/own_tolerance.h"

#include <stdlib.h>

#include "validation/case/spelling.h"
#include "validation/support/memory.h"

enum { TERMS = 3 };
static const char *const terms[] = {"ulp", "rtol", "atol", NULL};

static bool read_term(int term, const char *text, struct own_tolerance *tolerance,
                      struct problem *problem)
{
    double *const amounts[TERMS] = {&tolerance->ulp, &tolerance->rtol, &tolerance->atol};
    tolerance->set = true;
    return read_amount(text, amounts[term], problem) || FAIL_AT(problem, "%s", terms[term]);
}

bool own_tolerance_read(const char *text, struct own_tolerance *tolerance, struct problem *problem)
{
    char *copy = must(strdup(text)), *rest = copy;
    bool ok = true, seen[TERMS] = {0};
    *tolerance = (struct own_tolerance){0};
    for (char *amount = NULL; ok && (amount = strsep(&rest, ","));) {
        const char *name = strsep(&amount, ":");
        int term = 0;
        ok =
            (amount || FAIL(problem, "\"%.80s\" is not like ulp:4 or rtol:1e-3,atol:1e-6", text)) &&
            read_word(name, terms, &term, problem) &&
            (!seen[term] || FAIL(problem, "%s is repeated", terms[term])) &&
            read_term(term, amount, tolerance, problem);
        seen[term] = true;
    }
    free(copy);
    return ok;
}

void own_tolerance_print(FILE *stream, const struct own_tolerance *tolerance)
{
    const double amounts[TERMS] = {tolerance->ulp, tolerance->rtol, tolerance->atol};
    int printed = 0;
    for (int term = 0; term < TERMS; term++)
        if (amounts[term] != 0) {
            fprintf(stream, "%s%s:", printed++ ? "," : "", terms[term]);
            print_amount(stream, amounts[term]);
        }
    if (!printed)
        fputs("ulp:0", stream);
}

/* Its keys have been checked. */
static bool read_terms(const struct yaml_node *map, struct own_tolerance *tolerance,
                       struct problem *problem)
{
    for (int term = 0; term < TERMS; term++) {
        const struct yaml_node *node = yaml_get(map, terms[term]);
        if (node && !yaml_expect(node, YAML_SCALAR, terms[term], problem))
            return false;
        if (node && !read_term(term, node->text, tolerance, problem))
            return FAIL_AT_NODE(problem, node);
    }
    return true;
}

static bool check_map(const struct yaml_node *map, const char *const keys[],
                      struct problem *problem)
{
    if (map->kind != YAML_MAP || map->count == (yaml_get(map, "reason") != NULL))
        return FAIL_NODE(problem, map, "a tolerance is like {ulp: 4} or {rtol: 1e-3, atol: 1e-6}");
    return yaml_check_keys(map, keys, problem);
}

bool own_tolerances_read(const struct yaml_node *block, const tw_op_info *op,
                         struct own_tolerances *tolerances, struct problem *problem)
{
    static const char *const inner[] = {"ulp", "rtol", "atol", "reason", NULL};
    const char *keys[COUNT(inner) + REF_MAX_OUTPUTS] = {0}, **outputs = &keys[COUNT(inner) - 1];
    memcpy(keys, inner, sizeof inner);
    for (int i = 0; op && i < op->output_count; i++)
        outputs[i] = op_output(op->code, i)->name;
    *tolerances = (struct own_tolerances){0};
    if (!block)
        return true;
    if (!check_map(block, keys, problem) || !read_terms(block, &tolerances->of_all, problem))
        return false;
    for (; *outputs; outputs++) {
        const struct yaml_node *map = yaml_get(block, *outputs);
        if (!map)
            continue;
        tolerances->named[tolerances->count].output = *outputs;
        if (!check_map(map, inner, problem) ||
            !read_terms(map, &tolerances->named[tolerances->count++].tolerance, problem))
            return false;
    }
    return true;
}

struct own_tolerance own_tolerance_of(const struct own_tolerances *tolerances, const char *output)
{
    for (int i = 0; i < tolerances->count; i++)
        if (!strcmp(tolerances->named[i].output, output))
            return tolerances->named[i].tolerance;
    return tolerances->of_all;
}
