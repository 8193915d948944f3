#include <stdio.h>
#include <string.h>

#include "validation/case/keys_internal.h"

enum { PLAIN = 1, INPUT = 2, OUTPUT = 4, TENSOR = INPUT | OUTPUT };

static const struct {
    const char *name;
    unsigned scope;
    enum key_value value;
} fields[FIELD_COUNT] = {
    [FIELD_PRESENCE] = {"", 0, KEY_SINGLE},
    [FIELD_DTYPE] = {"dtype", PLAIN | TENSOR, KEY_SINGLE},
    [FIELD_SHAPE] = {"shape", PLAIN | TENSOR, KEY_SHAPE},
    [FIELD_SCALE] = {"scale", TENSOR, KEY_SINGLE_OR_LIST},
    [FIELD_ZERO] = {"zero", TENSOR, KEY_SINGLE_OR_LIST},
    [FIELD_AXIS] = {"axis", TENSOR, KEY_SINGLE},
    [FIELD_VALID] = {"valid", INPUT, KEY_LIST},
    [FIELD_LAYOUT] = {"layout", PLAIN | TENSOR, KEY_SINGLE},
    [FIELD_FILL] = {"fill", PLAIN | INPUT, KEY_SINGLE},
    [FIELD_VALUES] = {"values", INPUT, KEY_LIST},
    [FIELD_EXPECT] = {"expect", OUTPUT, KEY_LIST},
    [FIELD_RTOL] = {"rtol", OUTPUT, KEY_REAL},
    [FIELD_ATOL] = {"atol", OUTPUT, KEY_REAL},
    [FIELD_TOLERANCE] = {"tolerance", PLAIN | OUTPUT, KEY_SINGLE},
    [FIELD_WINDOW] = {"window", PLAIN, KEY_LIST},
    [FIELD_INPLACE] = {"inplace", PLAIN, KEY_SINGLE},
    [FIELD_VARIANT] = {"variant", PLAIN, KEY_SINGLE},
    [FIELD_KNOBS] = {"knobs", PLAIN, KEY_SINGLE},
    [FIELD_WORKAROUNDS] = {"workarounds", PLAIN, KEY_SINGLE},
    [FIELD_TAILS] = {"tails", PLAIN, KEY_SINGLE},
    [FIELD_REFUSE] = {"refuse", PLAIN, KEY_SINGLE},
    [FIELD_NEEDS] = {"needs", PLAIN, KEY_SINGLE},
    [FIELD_KERNEL] = {"kernel", PLAIN, KEY_SINGLE},
    [FIELD_SEED] = {"seed", PLAIN, KEY_SINGLE},
    [FIELD_GEN] = {"gen", PLAIN, KEY_SINGLE},
};

const char *field_name(enum field field)
{
    return fields[field].name;
}

const tw_op_info *find_operator(const char *name, struct problem *problem)
{
    const tw_op_info *op = tw_op_find(name);
    if (op)
        return op;
    struct suggestion suggestion = suggestion_for(name);
    for (tw_opcode code = 1; tw_op_describe(code); code++)
        suggestion_consider(&suggestion, tw_op_describe(code)->name);
    problem_set(problem, "unknown operator \"%.80s\"", name);
    if (!suggestion_append(&suggestion, problem))
        problem_append(problem, " (`twinop ops` lists them)");
    return NULL;
}

const tw_tensor_info *tensor_info(const tw_op_info *op, int tensor)
{
    return tensor < op->input_count ? op_input(op->code, tensor)
                                    : op_output(op->code, tensor - op->input_count);
}

int tensor_named(const tw_op_info *op, const char *name, size_t length)
{
    for (int tensor = 0; tensor_info(op, tensor); tensor++) {
        const char *const known[] = {tensor_info(op, tensor)->name, tensor_info(op, tensor)->alias};
        for (int i = 0; i < COUNT(known); i++)
            if (known[i] && strlen(known[i]) == length && !memcmp(known[i], name, length))
                return tensor;
    }
    return NO_TENSOR;
}

static unsigned scope_of(const tw_op_info *op, int tensor)
{
    return tensor == NO_TENSOR ? PLAIN : tensor < op->input_count ? INPUT : OUTPUT;
}

bool key_parse(const tw_op_info *op, const char *text, struct key *key)
{
    *key = (struct key){FIELD_ATTRIBUTE, NO_TENSOR};
    for (int i = 0; i < op->attribute_count; i++)
        if (!strcmp(op_attribute(op->code, i)->name, text))
            return true;

    const char *dot = strchrnul(text, '.');
    *key = (struct key){FIELD_PRESENCE, tensor_named(op, text, (size_t)(dot - text))};
    if (key->tensor != NO_TENSOR && !*dot)
        return true;
    const char *name = key->tensor == NO_TENSOR ? text : dot + 1;
    for (key->field = 0; key->field < FIELD_COUNT; key->field++)
        if (fields[key->field].scope & scope_of(op, key->tensor) &&
            !strcmp(fields[key->field].name, name))
            return true;
    return false;
}

enum key_value key_value_of(const tw_op_info *op, const char *text)
{
    struct key key;
    if (!key_parse(op, text, &key))
        return KEY_UNKNOWN;
    for (int i = 0; i < op->attribute_count; i++) {
        const tw_attribute_info *attribute = op_attribute(op->code, i);
        const bool real =
            attribute->kind == TW_ATTRIBUTE_FLOAT || attribute->kind == TW_ATTRIBUTE_DOUBLE;
        if (!strcmp(attribute->name, text))
            return attribute_is_list(attribute) ? KEY_LIST : real ? KEY_REAL : KEY_SINGLE;
    }
    return fields[key.field].value;
}

static void consider_keys(const tw_op_info *op, struct suggestion *suggestion)
{
    for (int i = 0; i < op->attribute_count; i++)
        suggestion_consider(suggestion, op_attribute(op->code, i)->name);
    for (int field = 0; field < FIELD_COUNT; field++)
        if (fields[field].scope & PLAIN)
            suggestion_consider(suggestion, fields[field].name);
    for (int tensor = 0; tensor_info(op, tensor); tensor++) {
        suggestion_consider(suggestion, tensor_info(op, tensor)->name);
        for (int field = 0; field < FIELD_COUNT; field++) {
            char key[sizeof suggestion->nearest];
            snprintf(key, sizeof key, "%s.%s", tensor_info(op, tensor)->name, fields[field].name);
            if (fields[field].scope & scope_of(op, tensor))
                suggestion_consider(suggestion, key);
        }
    }
}

/* By its letters, `scale` is as near to `shape` as to `x.scale`. */
static bool offer_tensors(const tw_op_info *op, const char *typed, struct problem *problem)
{
    const char *name = strchr(typed, '.') ? strchr(typed, '.') + 1 : typed;
    int offered = 0;
    for (int field = 0; field < FIELD_COUNT; field++)
        for (int tensor = 0; !strcmp(fields[field].name, name) && tensor_info(op, tensor); tensor++)
            if (fields[field].scope & scope_of(op, tensor))
                problem_append(problem, "%s\"%s.%s\"", offered++ ? " or " : " (did you mean ",
                               tensor_info(op, tensor)->name, name);
    if (offered)
        problem_append(problem, "?)");
    return offered;
}

void key_advise(const tw_op_info *op, struct suggestion *suggestion, struct problem *problem)
{
    consider_keys(op, suggestion);
    /* But `axis` is more likely meant for `axes` than for `x.axis`. */
    struct key nearest;
    const bool near_attribute = suggestion->distance == 1 &&
                                key_parse(op, suggestion->nearest, &nearest) &&
                                nearest.field == FIELD_ATTRIBUTE;
    if ((near_attribute || !offer_tensors(op, suggestion->typed, problem)) &&
        !suggestion_append(suggestion, problem))
        problem_append(problem, " (`twinop ops %s` lists its tensors and attributes)", op->name);
}
