#include <stdlib.h>

#include "tests/harness.h"
#include "tests/mutate_bytes.h"
#include "validation/dataset/expression.h"

static struct problem problem;

/* One f32 tensor of shape 3x5x8. */
static bool lookup(const void *user, const char *name, const int64_t *index, struct value *value,
                   struct problem *reason)
{
    static const int64_t shape[] = {3, 5, 8};
    (void)user;
    if (!strcmp(name, "x.shape") && index && *index >= -3 && *index < 3)
        *value = (struct value){.kind = VALUE_INTEGER, .integer = shape[(*index + 3) % 3]};
    else if (!strcmp(name, "x.rank") && !index)
        *value = (struct value){.kind = VALUE_INTEGER, .integer = 3};
    else if (!strcmp(name, "x.dtype"))
        *value = (struct value){.kind = VALUE_TEXT, .text = "f32"};
    else
        return FAIL(reason, "unknown name %s", name);
    return true;
}

static bool compute(const char *text, struct value *value)
{
    struct expression *expression;
    problem.text[0] = 0;
    const bool ok = expression_parse(text, &expression, &problem) &&
                    expression_evaluate(expression, lookup, NULL, value, &problem);
    expression_free(expression);
    return ok;
}

static struct value value_of(const char *text)
{
    struct value value = {0};
    ck_assert_msg(compute(text, &value), "%s: %s", text, problem.text);
    return value;
}

static void gives(const char *text, int64_t expected)
{
    const struct value value = value_of(text);
    ck_assert_msg(value.kind == VALUE_INTEGER && value.integer == expected, "%s gives %lld", text,
                  (long long)value.integer);
}

static void refused(const char *text, const char *reason)
{
    struct value value;
    ck_assert_msg(!compute(text, &value), "%.80s was accepted", text);
    assert_contains(problem.text, reason);
}

/* The compiler supplies the expected value. */
#define AS_IN_C(expression) gives(#expression, expression)
#pragma GCC diagnostic ignored "-Wparentheses"

START_TEST(precedence_and_grouping_are_those_of_c)
{
    AS_IN_C(1 + 2 * 3 - 9 / 2 % 3);
    AS_IN_C(20 - 5 - 3);
    AS_IN_C((1 + 2) * -3);
    AS_IN_C(1 << 2 + 1 >> 1);
    AS_IN_C(5 < 1 << 3 == 2 >= 1);
    AS_IN_C(6 & 3 != 0 ^ 12 | 5);
    AS_IN_C(1 | 2 ^ 7 & 6);
    AS_IN_C(7 || 2 && 0);
    AS_IN_C(0 ? 1 : 0 ? 2 : 3 + 4);
    AS_IN_C(!0 + ~5 - -+2);
    AS_IN_C(-7 / 2 * 10 + -7 % 2);
    AS_IN_C(0x1e + 0XFF);
    AS_IN_C((2 <= 3) + (3 > 4) + (2.5 > 2));
    gives("!0.5", 0);
}
END_TEST

START_TEST(a_float_operand_makes_a_float)
{
    ck_assert_int_eq(value_of("4 / 2.").kind, VALUE_REAL);
    ck_assert_double_eq(value_of("7 / 2.0 - .25 + 1e1 * -0x1p-1").real, -1.75);
    ck_assert_double_eq(value_of("min(3, 2.5) + max(1, 0.5)").real, 3.5);
    refused("5.0 % 2", "takes integers");
    refused("~1.0", "takes integers");
}
END_TEST

START_TEST(integers_keep_all_64_bits)
{
    gives("9223372036854775807 > 9223372036854775806", 1);
    gives("-1 << 63", INT64_MIN);
    gives("(-1 << 63) % -1", 0);
    gives("ceil_div(9223372036854775807, 2)", INT64_C(1) << 62);
}
END_TEST

START_TEST(functions_round_towards_plus_infinity)
{
    gives("ceil_div(9, 4)", 3);
    gives("ceil_div(8, 4)", 2);
    gives("ceil_div(-9, 4)", -2);
    gives("round_up(65, 64)", 128);
    gives("round_up(0, 64)", 0);
    gives("min(2, -3) * max(4, 5)", -15);
}
END_TEST

START_TEST(names_and_subscripts_reach_the_lookup)
{
    gives("x.shape[-1] * x.shape[x.rank - 2]", 40);
    refused("y.size", "unknown name y.size");
    refused("x.shape[1.0]", "must be an integer");
}
END_TEST

START_TEST(text_is_only_compared_with_text)
{
    gives("x.dtype == 'f32' && x.dtype != \"f16\"", 1);
    ck_assert_str_eq(value_of("x.rank ? 'a' : 'b'").text, "a");
    refused("x.dtype == 1", "can only be compared");
    refused("x.dtype < 'g'", "can only be compared");
    refused("!x.dtype", "can only be compared");
}
END_TEST

START_TEST(a_guarded_operand_is_not_evaluated)
{
    gives("x.rank > 3 && x.shape[3]", 0);
    gives("2 || 1 / 0", 1);
    gives("1 ? 4 : 1 / 0", 4);
}
END_TEST

START_TEST(overflow_and_division_by_zero_are_problems)
{
    static const char *const overflows[] = {"9223372036854775807 + 1",
                                            "-2 - 9223372036854775807",
                                            "4294967296 * 4294967296",
                                            "1 << 63",
                                            "-(-1 << 63)",
                                            "(-1 << 63) / -1",
                                            "round_up(9223372036854775807, 2)",
                                            "1e308 * 10",
                                            "1e999",
                                            "9223372036854775808"};
    static const char *const divisions[] = {"1 / 0", "1 % 0", "1 / 0.0", "ceil_div(1, 0)",
                                            "round_up(1, 0)"};
    for (int i = 0; i < COUNT(overflows); i++)
        refused(overflows[i], "overflow");
    for (int i = 0; i < COUNT(divisions); i++)
        refused(divisions[i], "division by zero");
    refused("1 << 64", "0 to 63");
    refused("1 >> -1", "0 to 63");
}
END_TEST

START_TEST(syntax_errors_name_the_way_out)
{
    refused("x.rank = 3", "use ==");
    refused("(x.rank = 3)", "use ==");
    refused("", "expected a value at the end");
    refused("1 and 2", "expected an operator before \"and 2\"");
    refused("x.shape[0", "expected \"]\"");
    refused("min(1)", "expected \",\"");
    refused("ceildiv(1, 2)", "did you mean \"ceil_div\"");
    refused("3x4", "malformed number");
    refused("x.", "malformed name");
    refused("010", "octal");
    refused("'f32", "closing quote");
    refused("'thirty-two bytes are one too many'", "at most 31");
}
END_TEST

START_TEST(depth_is_limited_however_it_is_reached)
{
    static const char *const units[] = {"(", "-", "1+", "1?1:", "x[", "min(1,"};
    static char text[600001];
    for (int i = 0; i < COUNT(units); i++) {
        for (size_t at = 0; at + 1 < sizeof text; at++)
            text[at] = units[i][at % strlen(units[i])];
        refused(text, "more than 256 deep");
    }
}
END_TEST

START_TEST(a_damaged_expression_gives_a_value_or_a_reason)
{
    for (uint64_t seed = 0; seed < 20000; seed++) {
        char text[] = "x.dtype != 'f16' && ~x.shape[-1] % 4 << 61 ? round_up(0x7f / 3, 9) : -1.5e3";
        text[mutate_bytes(text, strlen(text), seed)] = 0;
        struct value value;
        if (!compute(text, &value) && !problem.text[0])
            ck_abort_msg("no reason for %s", text);
    }
}
END_TEST

SUITE("expression", precedence_and_grouping_are_those_of_c, a_float_operand_makes_a_float,
      integers_keep_all_64_bits, functions_round_towards_plus_infinity,
      names_and_subscripts_reach_the_lookup, text_is_only_compared_with_text,
      a_guarded_operand_is_not_evaluated, overflow_and_division_by_zero_are_problems,
      syntax_errors_name_the_way_out, depth_is_limited_however_it_is_reached,
      a_damaged_expression_gives_a_value_or_a_reason)
