#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "validation/dataset/expression_tree.h"

struct scope {
    expression_lookup lookup;
    const void *user;
    struct problem *problem;
};

static struct value integer_value(int64_t integer)
{
    return (struct value){.kind = VALUE_INTEGER, .integer = integer};
}

static double as_real(const struct value *value)
{
    return value->kind == VALUE_REAL ? value->real : (double)value->integer;
}

static bool misused_text(const struct value *text, struct problem *problem)
{
    return FAIL(problem,
                "the text \"%s\" can only be compared with other text, by == or !=", text->text);
}

static bool needs_integers(const struct expression *node, struct problem *problem)
{
    return FAIL(problem, "%s takes integers, not floats", node->spelling);
}

/* False if the operation is no comparison. With a NaN, none of the three relations holds. */
static bool compare(enum operation operation, bool less, bool equal, bool greater,
                    struct value *value)
{
    switch (operation) {
    case DO_EQUAL:
    case DO_UNEQUAL:
        *value = integer_value(equal == (operation == DO_EQUAL));
        return true;
    case DO_LESS:
    case DO_AT_MOST:
        *value = integer_value(less || (equal && operation == DO_AT_MOST));
        return true;
    case DO_GREATER:
    case DO_AT_LEAST:
        *value = integer_value(greater || (equal && operation == DO_AT_LEAST));
        return true;
    default:
        return false;
    }
}

/* These two are false on overflow, and on division by zero. */
static bool divide(enum operation operation, int64_t a, int64_t b, int64_t *result)
{
    if (!b)
        return false;
    /* The processor traps on this pair, although only the quotient is out of range. */
    if (a == INT64_MIN && b == -1) {
        *result = operation == DO_ROUND_UP ? a : 0;
        return operation == DO_REMAINDER || operation == DO_ROUND_UP;
    }
    const int64_t ceiling = a / b + (a % b != 0 && (a < 0) == (b < 0));
    if (operation == DO_ROUND_UP)
        return !__builtin_mul_overflow(ceiling, b, result);
    *result = operation == DO_DIVIDE ? a / b : operation == DO_REMAINDER ? a % b : ceiling;
    return true;
}

static bool integer_result(enum operation operation, int64_t a, int64_t b, int64_t *result)
{
    switch (operation) {
    case DO_ADD:
        return !__builtin_add_overflow(a, b, result);
    case DO_SUBTRACT:
        return !__builtin_sub_overflow(a, b, result);
    case DO_MULTIPLY:
        return !__builtin_mul_overflow(a, b, result);
    case DO_SHIFT_LEFT:
        return !__builtin_mul_overflow(a, UINT64_C(1) << b, result);
    case DO_SHIFT_RIGHT:
        *result = a >> b;
        return true;
    case DO_BIT_AND:
        *result = a & b;
        return true;
    case DO_BIT_XOR:
        *result = a ^ b;
        return true;
    case DO_BIT_OR:
        *result = a | b;
        return true;
    case DO_MIN:
    case DO_MAX:
        *result = (a < b) == (operation == DO_MIN) ? a : b;
        return true;
    default:
        return divide(operation, a, b, result);
    }
}

static bool on_integers(const struct expression *node, int64_t a, int64_t b, struct value *value,
                        struct problem *problem)
{
    const enum operation operation = node->operation;
    if (compare(operation, (a < b), a == b, (a > b), value))
        return true;
    if ((operation == DO_SHIFT_LEFT || operation == DO_SHIFT_RIGHT) && (b < 0 || b > 63))
        return FAIL(problem, "a shift must be by 0 to 63 bits, not %" PRId64, b);
    *value = integer_value(0);
    if (integer_result(operation, a, b, &value->integer))
        return true;
    if (!b) /* nothing overflows with a zero */
        return FAIL(problem, "division by zero in %s of %" PRId64 " and 0", node->spelling, a);
    return FAIL(problem, "overflow in %s of %" PRId64 " and %" PRId64, node->spelling, a, b);
}

static bool on_reals(const struct expression *node, double a, double b, struct value *value,
                     struct problem *problem)
{
    if (compare(node->operation, (a < b), a == b, (a > b), value))
        return true;
    double result;
    switch (node->operation) {
    case DO_ADD:
        result = a + b;
        break;
    case DO_SUBTRACT:
        result = a - b;
        break;
    case DO_MULTIPLY:
        result = a * b;
        break;
    case DO_DIVIDE:
        if (b == 0)
            return FAIL(problem, "division by zero in / of %g and 0", a);
        result = a / b;
        break;
    case DO_MIN:
        result = fmin(a, b);
        break;
    case DO_MAX:
        result = fmax(a, b);
        break;
    default:
        return needs_integers(node, problem);
    }
    *value = (struct value){.kind = VALUE_REAL, .real = result};
    return isfinite(result) || !isfinite(a) || !isfinite(b) ||
           FAIL(problem, "overflow in %s of %g and %g", node->spelling, a, b);
}

static bool evaluate(const struct scope *scope, const struct expression *node, struct value *value);

static bool evaluate_number(const struct scope *scope, const struct expression *node,
                            struct value *value)
{
    return evaluate(scope, node, value) &&
           (value->kind != VALUE_TEXT || misused_text(value, scope->problem));
}

static bool evaluate_binary(const struct scope *scope, const struct expression *node,
                            struct value *value)
{
    struct value a, b;
    if (!evaluate(scope, node->operands[0], &a) || !evaluate(scope, node->operands[1], &b))
        return false;
    if (a.kind == VALUE_INTEGER && b.kind == VALUE_INTEGER)
        return on_integers(node, a.integer, b.integer, value, scope->problem);
    if (a.kind != VALUE_TEXT && b.kind != VALUE_TEXT)
        return on_reals(node, as_real(&a), as_real(&b), value, scope->problem);
    if (a.kind != b.kind || (node->operation != DO_EQUAL && node->operation != DO_UNEQUAL))
        return misused_text(a.kind == VALUE_TEXT ? &a : &b, scope->problem);
    struct value *written = a.respell ? &b : &a;
    const struct value *named = a.respell ? &a : &b;
    if (named->respell && !written->respell && !named->respell(named, written, scope->problem))
        return FAIL_AT(scope->problem, "the text '%s' can never be equal", written->text);
    return compare(node->operation, false, !strcmp(a.text, b.text), false, value);
}

static bool evaluate_unary(const struct scope *scope, const struct expression *node,
                           struct value *value)
{
    if (!evaluate_number(scope, node->operands[0], value))
        return false;
    if (node->operation == DO_NOT) {
        *value = integer_value(as_real(value) == 0);
    } else if (node->operation == DO_COMPLEMENT) {
        if (value->kind == VALUE_REAL)
            return needs_integers(node, scope->problem);
        value->integer = ~value->integer;
    } else if (node->operation == DO_NEGATE) {
        if (value->kind == VALUE_REAL)
            value->real = -value->real;
        else if (__builtin_sub_overflow(0, value->integer, &value->integer))
            return FAIL(scope->problem, "overflow in the negation of %" PRId64, INT64_MIN);
    }
    return true;
}

/* Evaluates only the operands that decide the result, so that the first can guard the others. */
static bool evaluate_conditional(const struct scope *scope, const struct expression *node,
                                 struct value *value)
{
    if (!evaluate_number(scope, node->operands[0], value))
        return false;
    const bool first = as_real(value) != 0;
    if (node->operation == DO_CHOOSE)
        return evaluate(scope, node->operands[first ? 1 : 2], value);
    if (first == (node->operation == DO_AND) && !evaluate_number(scope, node->operands[1], value))
        return false;
    *value = integer_value(as_real(value) != 0);
    return true;
}

static bool evaluate_name(const struct scope *scope, const struct expression *node,
                          struct value *value)
{
    const struct expression *subscript = node->operands[0];
    struct value index = integer_value(0);
    if (subscript && !evaluate(scope, subscript, &index))
        return false;
    if (index.kind != VALUE_INTEGER)
        return FAIL(scope->problem, "the subscript of %.80s must be an integer", node->name);
    *value = integer_value(0);
    return scope->lookup(scope->user, node->name, subscript ? &index.integer : NULL, value,
                         scope->problem);
}

static bool evaluate(const struct scope *scope, const struct expression *node, struct value *value)
{
    switch (node->operation) {
    case DO_LITERAL:
        *value = node->literal;
        return true;
    case DO_NAME:
        return evaluate_name(scope, node, value);
    case DO_NEGATE:
    case DO_PLUS:
    case DO_NOT:
    case DO_COMPLEMENT:
        return evaluate_unary(scope, node, value);
    case DO_AND:
    case DO_OR:
    case DO_CHOOSE:
        return evaluate_conditional(scope, node, value);
    default:
        return evaluate_binary(scope, node, value);
    }
}

bool expression_evaluate(const struct expression *expression, expression_lookup lookup,
                         const void *user, struct value *value, struct problem *problem)
{
    return evaluate(&(struct scope){lookup, user, problem}, expression, value);
}
