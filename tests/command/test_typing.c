/* Input as people type, paste and save it reads as the clean form does, or its fault is named. */
#include <stdlib.h>

#include "tests/command/subprocess.h"
#include "validation/support/memory.h"

static void list(int status, const char *line)
{
    setenv("LINE", line, true);
    twinop(status, "validate --list --case \"$LINE\"");
}

static void same_line(const char *typed, const char *clean)
{
    list(0, clean);
    char *expected = must(strdup(out));
    list(0, typed);
    ck_assert_str_eq(out, expected);
    free(expected);
}

static void bad_line(const char *typed, const char *reason)
{
    list(2, typed);
    assert_contains(err, reason);
}

/* The sweep is on line 3. */
static void list_sweep(int status, const char *keys)
{
    char *text = formatted("format: 1\nsweeps:\n- %s\n", keys);
    write_text("a.yaml", text);
    twinop(status, "validate --list a.yaml");
    free(text);
}

static void same_sweep(const char *typed, const char *clean)
{
    list_sweep(0, clean);
    char *expected = must(strdup(out));
    list_sweep(0, typed);
    ck_assert_str_eq(out, expected);
    free(expected);
}

static void bad_sweep(const char *typed, const char *reason)
{
    list_sweep(2, typed);
    assert_contains(err, reason);
}

START_TEST(a_type_has_the_names_that_other_tools_give_it)
{
    static const char *const pairs[][2] = {
        {"F32", "f32"},  {"Float32", "f32"}, {"float", "f32"}, {"fp32", "f32"},   {"half", "f16"},
        {"FP16", "f16"}, {"i32", "s32"},     {"int", "s32"},   {"long", "s64"},   {"uchar", "u8"},
        {"char", "s8"},  {"ushort", "u16"},  {"i16", "s16"},   {"quint8", "qu8"}, {"qint8", "qs8"}};
    for (int i = 0; i < COUNT(pairs); i++) {
        char *typed = formatted("copy shape=1 dtype=%s", pairs[i][0]),
             *clean = formatted(" dtype=%s ", pairs[i][1]);
        list(0, typed);
        assert_contains(out, clean);
        free(typed);
        free(clean);
    }
    bad_line("copy shape=1 dtype=i8", "write s8 or s64");
    bad_line("copy shape=1 dtype=f64", "the widest float is f32");
}
END_TEST

START_TEST(truth_may_be_written_as_yaml_and_python_do)
{
    same_line("reduce_sum shape=2 keepdims=False tails=false",
              "reduce_sum shape=2 keepdims=0 tails=off");
    same_line("cum_sum shape=2 reverse=TRUE workarounds=yes", "cum_sum shape=2 reverse=1");
    same_sweep("{op: clip, x.values: [[.inf, -.Inf, .NaN]], min: -.inf}",
               "{op: clip, x.values: 'inf,-inf,nan'}");
}
END_TEST

START_TEST(a_comma_inside_a_number_never_makes_two_of_it)
{
    bad_line("copy shape=1,024", "shape: \"1,024\" would be two numbers; write one like 1024");
    bad_line("copy x.values=2,1,05", "x.values: \"1,05\" would be two numbers");
    bad_line("copy shape=4x65,536", "is not a shape like 4x3");
    bad_line("leaky_relu shape=1 alpha=0,5", "alpha is \"0,5\"; it must be a number");
    bad_sweep("{op: leaky_relu, shape: 1, alpha: [0,01]}", "a.yaml:3: \"0,01\" would be two");
    bad_sweep("{op: leaky_relu, shape: 1, alpha: [0,5, 1,5]}",
              "a.yaml:3: alpha: is 1,5 one value or two? Write 1.5");
    bad_sweep("{op: copy, dtype: qu8, shape: 1, x.scale: [2, 1,5]}", "is 1,5 one value or two?");
    bad_sweep("{op: leaky_relu, shape: 1, alpha: $a}\nsets: {a: [0,5, 1,5]}",
              "is 1,5 one value or two?");
    same_sweep("{op: copy, dtype: qu8, shape: 1, x.zero: [0,128, 255]}",
               "{op: copy, dtype: qu8, shape: 1, x.zero: [0, 128, 255]}");
    bad_sweep("{op: leaky_relu, shape: 1, alpha: 0,5}",
              "a.yaml:3: alpha: within { }, the comma in 0,5 ends the value");

    same_line("copy shape=4,3", "copy shape=4x3");
    list(0, "copy dtype=u8 x.values=1,0,0x05,0");
    assert_contains(out, "x.values=1,0,5,0 ");
    same_sweep("{op: leaky_relu, shape: [1,2, 4], alpha: [1,2,3, 0.5,4]}",
               "{op: leaky_relu, shape: [1, 2, 4], alpha: [1, 2, 3, 0.5, 4]}");
}
END_TEST

START_TEST(shapes_with_no_brackets_are_not_taken_for_one)
{
    bad_sweep("op: copy\n  shape: 16, 32", "a.yaml:4: shape: \"16, 32\" could be one shape or");
    bad_sweep("op: copy\n  shape: 4x3, 5x6", "could be one shape or several");
    bad_sweep("{op: copy, shape: '4x3, 5x6'}", "is not a shape like 4x3");
    same_sweep("{op: copy, shape: 1..2X3\u00d74..5}", "{op: copy, shape: 1..2x3x4..5}");
}
END_TEST

START_TEST(text_in_an_expression_is_spelt_as_on_a_case_line)
{
#define PADS(where)                                                                    \
    "{op: pad, pads: '1,1', mode: [edge, wrap], dtype: [f32, f16], shape: 2, layout: " \
    "[dense, padded], fill: [wide, edges], where: \"" where "\"}"
    same_sweep(PADS("x.dtype != 'Float16'"), PADS("x.bytes == 4"));
    same_sweep(PADS("'PADDED' == x.layout && x.fill != 'Wide' && mode == 'EDGE' && pads == '1, 1'"),
               "{op: pad, pads: '1,1', mode: edge, dtype: [f32, f16], shape: 2, layout: padded, "
               "fill: edges}");
    same_sweep(PADS("x.fill != 'values' && op != 'copy' && x.ctype != 'int'"), PADS("1"));
    bad_sweep(PADS("x.dtype != 'f61'"), "a.yaml:3: the text 'f61' can never be equal");
    bad_sweep(PADS("x.layout != 'paded'"), "did you mean \"padded\"");
    bad_sweep(PADS("x.layout != 'values'"), "can never be equal");
    bad_sweep(PADS("x.ctype != 'f16'"), "in OpenCL C it is half");
    bad_sweep(PADS("mode != 'edges'"), "can never be equal");
    bad_sweep(PADS("op != 'Pad'"), "did you mean \"pad\"");
}
END_TEST

START_TEST(a_character_that_passes_for_another_is_named)
{
    bad_line("copy dtype=f32\u200b shape=1", "a zero-width space (U+200B)");
    bad_line("\u201ccopy shape=1\u201d", "a curly quote");
    bad_line("reduce_sum shape=1 axes=\u22121", "a minus sign (U+2212)");
    bad_sweep("{op: copy, shape: 1\u202f024}", "a no-break space (U+202F)");
    refused("validate \u2013list", "a dash (U+2013)");
    bad_sweep("{op: copy, shape: 1} # caf\xe9 au lait", "(save the file as UTF-8)");
}
END_TEST

START_TEST(a_mistake_in_a_line_gets_the_likely_mend)
{
    bad_line("reduce_sum shape=2x2 axes=[0, 1]", "write a list like 0,1");
    bad_line("copy shape=4 x 3", "a shape like 4x3");
    bad_line("copy shape=4\nrelu shape=4", "a line holds one case");
    bad_line("reduce_sum shape=2 axis=0", "did you mean \"axes\"");
}
END_TEST

START_TEST(a_baseline_is_read_with_the_same_care)
{
#define KNOWN(keys) write_text("k.yaml", "format: 1\nknown:\n- {reason: r, " keys "}\n")
#define RUN "validate --device reference --baseline k.yaml " GOOD
    KNOWN("flaky: Yes, pattern: copy dtype=Half shape=4X3 tails=OFF");
    twinop(0, RUN);
    KNOWN("pattern: 'copy shape=1,024'");
    refused(RUN, "k.yaml:3: shape of copy: \"1,024\" would be two numbers");
    KNOWN("pattern: copy, where: x.dtype != 'f61'");
    refused(RUN, "k.yaml:3: where: the text 'f61' can never be equal");
    KNOWN("pattern: copy, symptom: \u201cwrong values in y\u201d");
    refused(RUN, "a curly quote");
}
END_TEST

START_TEST(a_report_may_have_its_whole_numbers_written_as_floats)
{
#define SHARD(number) \
    "\"$TWINOP\" validate --device reference --seed 5 " GOOD " " GOOD " --shard " #number "/2"
    shell(0, SHARD(1) " --report 1.jsonl && " SHARD(
                 2) " --report 2.jsonl && "
                    "sed -E 's/\":([0-9]+)([,}])/\":\\1.0\\2/g' 2.jsonl >floats.jsonl");
    assert_contains(text_of("floats.jsonl"), "\"seed\":5.0");
    twinop(0, "report 1.jsonl floats.jsonl");
    twinop(0, "validate --resume floats.jsonl");
    shell(2, "sed 's/\"seed\":5/&.5/' 2.jsonl | \"$TWINOP\" report 1.jsonl /dev/stdin");
    assert_contains(err, "their seed is 5 and 5.5");
}
END_TEST

SUITE("typing", a_report_may_have_its_whole_numbers_written_as_floats,
      a_type_has_the_names_that_other_tools_give_it, truth_may_be_written_as_yaml_and_python_do,
      a_comma_inside_a_number_never_makes_two_of_it, shapes_with_no_brackets_are_not_taken_for_one,
      text_in_an_expression_is_spelt_as_on_a_case_line,
      a_character_that_passes_for_another_is_named, a_mistake_in_a_line_gets_the_likely_mend,
      a_baseline_is_read_with_the_same_care)
