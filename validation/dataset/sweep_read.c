#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "validation/dataset/range.h"
#include "validation/dataset/sweep.h"
#include "validation/support/memory.h"

/* Every other key is one of a case. */
static const char *const own_keys[] = {"name", "suite", "op", "zip", "sample", "where"};

static bool is_own_key(const char *key)
{
    for (int i = 0; i < COUNT(own_keys); i++)
        if (!strcmp(key, own_keys[i]))
            return true;
    return false;
}

bool sweep_read_ops(struct reading *reading, const struct yaml_node *names, struct sweep *sweep)
{
    struct members members;
    bool ok = sets_expand(reading, member_of(reading, names), "op", &members);
    sweep->ops = zeroed(members.count, sizeof *sweep->ops);
    for (int i = 0; ok && i < members.count; i++) {
        const struct yaml_node *name = members.at[i].node;
        ok = yaml_expect(name, YAML_SCALAR, "an operator", reading->problem);
        const tw_op_info *own = reading->own_op;
        const tw_op_info *op = !ok ? NULL
                               : own && !strcmp(own->name, name->text)
                                   ? own
                                   : find_operator(name->text, reading->problem);
        if (ok && !op && yaml_get(reading->source->root, "kernel"))
            problem_append(reading->problem,
                           "; for one that twinop lacks, add a `reference` block");
        if (op)
            sweep->ops[sweep->op_count++] = op->code;
        else if (ok)
            ok = FAIL_AT_NODE(reading->problem, name);
    }
    free(members.at);
    return ok;
}

static bool read_sample(const struct yaml_node *node, uint64_t *sample, struct problem *problem)
{
    char *end;
    *sample = strtoull(node->text, &end, 10);
    if (!isdigit((unsigned char)node->text[0]) || *end || !*sample || *sample > MAX_SWEEP_CASES)
        return FAIL(problem, "sample must be a whole number from 1 to %d, not \"%.80s\"",
                    MAX_SWEEP_CASES, node->text);
    return true;
}

static bool read_options(const struct yaml_node *map, struct sweep *sweep, struct problem *problem)
{
    const struct yaml_node *name = yaml_get(map, "name"), *suite = yaml_get(map, "suite"),
                           *sample = yaml_get(map, "sample"), *where = yaml_get(map, "where");
    if ((name && !yaml_expect(name, YAML_SCALAR, "name", problem)) ||
        (suite && !yaml_expect(suite, YAML_SCALAR, "suite", problem)) ||
        (sample && !yaml_expect(sample, YAML_SCALAR, "sample", problem)) ||
        (where && !yaml_expect(where, YAML_SCALAR, "where", problem)))
        return false;
    if (where && !expression_parse(where->text, &sweep->where, problem))
        return FAIL_AT(problem, "%s:%d: where", where->file, where->line);
    sweep->info = (struct sweep_info){.file = map->file,
                                      .line = map->line,
                                      .name = name ? name->text : "",
                                      .suite = SUITE_PRECOMMIT,
                                      .where = sweep->where,
                                      .where_line = where ? where->line : 0};
    if (suite && !suite_from_name(suite->text, &sweep->info.suite, problem))
        return FAIL_AT_NODE(problem, suite);
    return !sample || read_sample(sample, &sweep->sample, problem) || FAIL_AT_NODE(problem, sample);
}

static bool unknown_key(const struct sweep *sweep, const tw_op_info *op, const char *key,
                        struct problem *problem)
{
    problem_set(problem, "unknown key \"%.80s\"", key);
    for (int i = 0; i < sweep->op_count; i++) {
        const tw_op_info *other = op_describe(sweep->ops[i]);
        if (key_value_of(other, key) != KEY_UNKNOWN) {
            problem_append(problem, " for %s (%s has it: give that a sweep of its own)", op->name,
                           other->name);
            return false;
        }
    }
    struct suggestion suggestion = suggestion_for(key);
    for (int i = 0; i < COUNT(own_keys); i++)
        suggestion_consider(&suggestion, own_keys[i]);
    key_advise(op, &suggestion, problem);
    return false;
}

/* Whether the sweep, or one of its zips, sets the axis of the tensor that `key` is about. */
static bool sets_axis(const struct yaml_node *map, const char *key)
{
    char *axis = formatted("%.*s.axis", (int)strcspn(key, "."), key);
    const struct yaml_node *zips = yaml_get(map, "zip");
    bool found = yaml_get(map, axis);
    for (int i = 0; !found && i < yaml_length(zips); i++)
        found = yaml_get(yaml_item(zips, i), axis);
    free(axis);
    return found;
}

static bool add_factor(struct reading *reading, const struct yaml_node *map, struct yaml_pair pair,
                       bool zipped, struct sweep *sweep)
{
    struct problem *problem = reading->problem;
    const char *key = pair.key->text;
    enum key_value kind = KEY_UNKNOWN;
    for (int i = 0; i < sweep->op_count; i++) {
        const tw_op_info *op = op_describe(sweep->ops[i]);
        const enum key_value own = key_value_of(op, key);
        if (own == KEY_UNKNOWN)
            return unknown_key(sweep, op, key, problem) || FAIL_AT_NODE(problem, pair.key);
        if (kind != KEY_LIST)
            kind = own;
    }
    if (kind == KEY_SINGLE_OR_LIST && sets_axis(map, key))
        kind = KEY_LIST;

    for (int i = 0; i < sweep->factor_count; i++)
        if (!strcmp(sweep->factors[i].column.key->text, key))
            return FAIL_NODE(problem, pair.key, "repeated key \"%s\" (it is also on line %d)", key,
                             sweep->factors[i].column.key->line);
    sweep->factors = resized(sweep->factors, sweep->factor_count + 1, sizeof *sweep->factors);
    struct factor *factor = &sweep->factors[sweep->factor_count++];
    factor->zipped = zipped;
    if (!column_read(reading, pair, kind, &factor->column))
        return false;

    const struct column *column = &factor->column, *before = &factor[zipped ? -1 : 0].column;
    return column->length == before->length ||
           FAIL_NODE(problem, pair.key,
                     "the columns of a zip must be of equal length, but %s has %" PRIu64
                     " and %s has %" PRIu64,
                     before->key->text, before->length, key, column->length);
}

static bool add_zips(struct reading *reading, const struct yaml_node *map,
                     const struct yaml_node *zips, struct sweep *sweep)
{
    if (!yaml_length(zips))
        return FAIL_NODE(reading->problem, zips, "zip is an empty sequence");
    for (int i = 0; i < yaml_length(zips); i++) {
        const struct yaml_node *zip = yaml_item(zips, i);
        if (!yaml_expect(zip, YAML_MAP, "a zip", reading->problem))
            return false;
        if (!zip->count)
            return FAIL_NODE(reading->problem, zip, "a zip needs at least one key");
        for (int j = 0; j < zip->count; j++) {
            const struct yaml_node *key = zip->pairs[j].key;
            if (is_own_key(key->text))
                return FAIL_NODE(reading->problem, key, "%s belongs to the sweep, not in its zip",
                                 key->text);
            if (!add_factor(reading, map, zip->pairs[j], j > 0, sweep))
                return false;
        }
    }
    return true;
}

static bool count_cases(struct sweep *sweep, struct problem *problem)
{
    sweep->total = sweep->op_count;
    for (int i = 0; i < sweep->factor_count; i++)
        if (!sweep->factors[i].zipped)
            sweep->total = saturated_product(sweep->total, sweep->factors[i].column.length);
    /* A filter may pass next to nothing, and then a sample walks the whole product. */
    const bool sampled = sweep->sample && !sweep->where;
    if (sweep->total <= (sampled ? UINT64_C(1) << MAX_SAMPLED_BITS : MAX_SWEEP_CASES))
        return true;
    problem_set(problem, "the sweep has %s%" PRIu64 " cases, but ",
                sweep->total == UINT64_MAX ? "at least " : "", sweep->total);
    if (sampled)
        problem_append(problem, "a sample is drawn from at most 2^%d", MAX_SAMPLED_BITS);
    else if (sweep->where)
        problem_append(problem, "`where` filters at most %d; narrow or split it", MAX_SWEEP_CASES);
    else
        problem_append(problem, "the limit is %d; split it, or add `sample: N`", MAX_SWEEP_CASES);
    return false;
}

bool sweep_read(struct reading *reading, const struct yaml_node *map, struct sweep *sweep)
{
    struct problem *problem = reading->problem;
    const struct source *source = reading->source;
    sweep->directory = source->shipped ? NULL : source->directory;
    if (!yaml_expect(map, YAML_MAP, "a sweep", problem) || !read_options(map, sweep, problem))
        return false;

    const struct yaml_node *ops = yaml_get(map, "op");
    if (!ops)
        ops = yaml_get(source->root, "op");
    if (!ops)
        return FAIL_NODE(problem, map, "the sweep needs an \"op\", here or at the top of the file");
    if (!sweep_read_ops(reading, ops, sweep))
        return false;

    for (int i = 0; i < map->count; i++) {
        const struct yaml_pair pair = map->pairs[i];
        if (!strcmp(pair.key->text, "zip") && !add_zips(reading, map, pair.value, sweep))
            return false;
        if (!is_own_key(pair.key->text) && !add_factor(reading, map, pair, false, sweep))
            return false;
    }
    return count_cases(sweep, problem) || FAIL_AT_NODE(problem, map);
}

void sweep_free(struct sweep *sweep)
{
    for (int i = 0; i < sweep->factor_count; i++)
        column_free(&sweep->factors[i].column);
    free(sweep->factors);
    free(sweep->ops);
    expression_free(sweep->where);
}
