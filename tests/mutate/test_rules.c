/* The tokens of a source, and the bugs that the rules find in it. */
#include <stdlib.h>

#include "tests/command/subprocess.h"
#include "validation/mutate/mutants.h"
#include "validation/mutate/reasons.h"

struct search {
    struct tokens tokens;
    json_t *records;
};

static void keep(void *user, const struct bug *bug)
{
    struct search *search = user;
    json_array_append_new(search->records, bug_record(&search->tokens, bug));
}

static json_t *mutants_of(const char *source)
{
    struct search search = {.records = json_array()};
    tokens_read(source, &search.tokens);
    find_bugs(&search.tokens, keep, &search);
    tokens_free(&search.tokens);
    return search.records;
}

/* `expected` has the changed lines of the mutants of this kind, each with a line break. */
static void assert_gives(const char *kind, const char *source, const char *expected)
{
    json_t *records = mutants_of(source), *record = NULL;
    struct text text;
    FILE *stream = text_open(&text);
    size_t i = 0;
    json_array_foreach (records, i, record)
        if (field_is(record, "kind", kind))
            fprintf(stream, "%s\n", text_field(record, "changed"));
    ck_assert_str_eq(text_close(&text), expected);
    free(text.chars);
    json_decref(records);
}

START_TEST(comments_strings_conditions_and_attributes_are_left_alone)
{
    json_t *records =
        mutants_of("// a < b \\\n c + 1\n/* 2\n 3 */ f(\"x \\\" < 4\", '+');\n"
                   "#if A < 5 \\\n && B\n  # pragma unroll 6\n#error don't 7\n#endif\n"
                   "#line 8 \"a-b.cl\"\n__attribute__((aligned(9))) _Pragma(\"1\")");
    ck_assert_uint_eq(json_array_size(records), 0);
    json_decref(records);
}
END_TEST

START_TEST(strides_and_tails_in_another_style_are_found)
{
    assert_gives("stride", "void f(int lda, int ldb) {\ng(ldb, ldexp);\n}", "g(lda, ldexp);\n");
    assert_gives("tail",
                 "void f() { while (i + 4 <= n) g();\nwhile (i < n) h();\ndo {} while (0); }",
                 "while (false) h();\n");
}
END_TEST

START_TEST(places_follow_line_marks_through_any_line_breaks)
{
    static const char *const sources[] = {
        "#line 40 \"d\\\\\\\"\\101.cl\"\n/*\n*/\n#define F(a) \\\n  a <\\\n= b\n",
        "#line 40 \"d\\\\\\\"\\101.cl\"\r\n/*\r\n*/\r\n#define F(a) \\\r\n  a <\\\r\n= b\r\n",
        "# 40 \"d\\\\\\\"\\101.cl\"\r/*\r*/\r#define F(a) \\ \r  a <\\\r= b"};
    for (int i = 0; i < COUNT(sources); i++) {
        json_t *records = mutants_of(sources[i]), *first = json_array_get(records, 0);
        assert_field(first, "file", "d\\\"A.cl");
        ck_assert_int_eq(integer_field(first, "line"), 43);
        ck_assert_int_eq(integer_field(first, "column"), 5);
        assert_field(first, "changed", "a < b");
        json_decref(records);
    }
}
END_TEST

START_TEST(bounds_and_operators_are_swapped_but_not_pointers)
{
    assert_gives("bound", "a->b >= c << d;", "a->b > c << d;\n");
    assert_gives("operator", "__global T(x) *p = &q, r = *p * -s;",
                 "__global T(x) *p = &q, r = *p / -s;\n__global T(x) *p = &q, r = *p * s;\n");
    assert_gives("operator", "if (a) *p = fmax(b, fmin);", "if (a) *p = fmin(b, fmin);\n");
}
END_TEST

START_TEST(whole_constants_lose_one_and_others_are_halved)
{
    assert_gives("constant", "0; 0x80u;", "1; 0x80u;\n0; 0x7fu;\n");
    assert_gives("constant", "1e+2f", "50.0f\n");
    assert_gives("constant", "0x1p-3f", "0x1p-4f\n");
    assert_gives("constant", ".0f", "1.0f\n");
    assert_gives("constant", "x2 = -INFINITY", "x2 = -FLT_MAX\n");
}
END_TEST

START_TEST(a_stride_becomes_another_of_its_function_or_one)
{
    assert_gives("stride", "void f(int in_stride, int out_pitch) {\ny[out_pitch];\n}",
                 "y[in_stride];\n");
    assert_gives("stride", "void f(int stride) {}\nvoid g(int pitch) {\nx[pitch];\n}", "x[1];\n");
    assert_gives("stride", "EACH(long, PITCH(a)) {\nx[stride];\n}", "x[1];\n");
    assert_gives("stride", "i * a->b[2].stride[0] + j", "i * 1 + j\n");
}
END_TEST

START_TEST(barriers_tails_and_saturation_are_dropped)
{
    assert_gives("barrier", "if (a) barrier(f(b) | c);", "if (a) (void)0;\n");
    assert_gives("tail", "for (i = 0; i < n; i += 4)", "for (i = 0; i + (4) <= n; i += 4)\n");
    assert_gives("tail", "for (; i < n; i++)", "for (; false; i++)\n");
    assert_gives("tail", "for (i = 0; i < n; i++) if (i == n) f();", "");
    assert_gives("tail", "if (i >= n) return;\nif (i < n) f();",
                 "if (false) return;\nif (true) f();\n");
    assert_gives("saturation", "clamp(f(a, b), c, d)", "(f(a, b))\n");
    assert_gives("saturation", "min(a, b)", "(a)\n(b)\n");
    assert_gives("saturation", "sub_sat(a, b)", "((a) - (b))\n");
    assert_gives("saturation", "convert_int4_sat_rte(x_sat)", "convert_int4_rte(x_sat)\n");
}
END_TEST

START_TEST(roundings_change_and_accumulators_narrow)
{
    assert_gives("rounding", "convert_int_sat_rte(x)", "convert_int_sat_rtz(x)\n");
    assert_gives("rounding", "vstore_half4(rint(x), i, p)",
                 "vstore_half4_rtz(rint(x), i, p)\nvstore_half4(round(x), i, p)\n");
    assert_gives("accumulator", "for (;; i += n) s->a[k] += x;",
                 "for (;; i += n) s->a[k] = twinop_narrow(s->a[k] + (x));\n");
    assert_gives("accumulator", "a = fma(x, y, a); b = c.b;",
                 "a = twinop_narrow(fma(x, y, a)); b = c.b;\n");
}
END_TEST

START_TEST(a_planted_bug_joins_no_neighbour)
{
    char *planted = plant_bug("a**p", BUG_OPERATOR, 1, 2, "/");
    ck_assert_str_eq(planted, "a / *p");
    free(planted);
}
END_TEST

START_TEST(any_piece_of_a_source_gives_bugs_that_lie_in_it)
{
    const char *whole =
        "#define F(a, b) for (;a < b; a += min(a, )) { x.stride[ += \"\\\n"
        "void f(int pitch) { if (a < b) { *p = *p + clamp(1, 2); } for (;;) ; /* } ";
    for (size_t begin = 0; whole[begin]; begin++)
        for (size_t length = 0; whole[begin + length]; length++) {
            char *piece = strndup(whole + begin, length);
            json_t *records = mutants_of(piece), *record = NULL;
            size_t i = 0;
            json_array_foreach (records, i, record)
                if (strlen(text_field(record, "before")) > length)
                    ck_abort_msg("%s", piece);
            json_decref(records);
            free(piece);
        }
}
END_TEST

static bool names_a_mutant(const char *file, const char *change)
{
    char *path = formatted("%s/%s", getenv("TWINOP_SOURCE"), file);
    char *source = formatted("#line 1 \"%s\"\n%s", file, text_of(path));
    json_t *records = mutants_of(source), *record = NULL;
    bool found = false;
    size_t i = 0;
    json_array_foreach (records, i, record)
        found |= is_change_of(file, change, record);
    json_decref(records);
    free(source);
    free(path);
    return found;
}

START_TEST(each_shipped_reason_is_for_a_mutant_that_exists)
{
    struct problem problem;
    struct yaml_node *reasons = reasons_read(NULL, &problem);
    ck_assert_msg(reasons, "%s", problem.text);
    const struct yaml_node *list = yaml_get(reasons, "survivors");
    ck_assert_int_gt(yaml_length(list), 0);
    for (int i = 0; i < yaml_length(list); i++) {
        const struct yaml_node *entry = yaml_item(list, i), *changes = yaml_get(entry, "changes");
        for (int at = 0; at < yaml_length(changes); at++) {
            const struct yaml_node *change = yaml_item(changes, at);
            ck_assert_msg(names_a_mutant(yaml_get(entry, "file")->text, change->text),
                          "%s:%d names no mutant", change->file, change->line);
        }
    }
    yaml_tree_free(reasons);
}
END_TEST

SUITE("mutation rules", comments_strings_conditions_and_attributes_are_left_alone,
      strides_and_tails_in_another_style_are_found,
      places_follow_line_marks_through_any_line_breaks,
      bounds_and_operators_are_swapped_but_not_pointers,
      whole_constants_lose_one_and_others_are_halved,
      a_stride_becomes_another_of_its_function_or_one, barriers_tails_and_saturation_are_dropped,
      roundings_change_and_accumulators_narrow, a_planted_bug_joins_no_neighbour,
      any_piece_of_a_source_gives_bugs_that_lie_in_it,
      each_shipped_reason_is_for_a_mutant_that_exists)
