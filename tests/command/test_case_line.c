/* What each key of a case line means, how it is printed, and what is said of a mistake. */
#include <stdlib.h>

#include "tests/harness.h"
#include "validation/case/case.h"
#include "validation/support/memory.h"
#include "validation/support/npy.h"

enum { USUAL_SEED = 7 };

static struct problem problem;
static struct test_case c;
static const struct case_tensor *const first = &c.tensors[0], *const second = &c.tensors[1];

static bool read_line(const char *line)
{
    struct case_words words;
    case_free(&c);
    c.tensor_count = 0;
    const bool ok = case_split(line, NULL, &words, &problem) &&
                    case_read(&words.text, USUAL_SEED, &c, &problem) && case_check(&c, &problem);
    case_words_free(&words);
    return ok;
}

static void accepted(const char *line)
{
    ck_assert_msg(read_line(line), "%.200s: %s", line, problem.text);
}

static void refused(const char *line, const char *reason)
{
    ck_assert_msg(!read_line(line), "accepted: %.200s", line);
    assert_contains(problem.text, reason);
}

/* `canonical` leaves out the usual seed and gen. */
static void prints(const char *line, const char *canonical)
{
    accepted(line);
    char *printed = case_line(&c),
         *whole = formatted("%s%s", canonical, strstr(canonical, "gen=") ? "" : " seed=7 gen=1");
    ck_assert_str_eq(printed, whole);
    free(printed);
    free(whole);
}

static void is_canonical(const char *line)
{
    prints(line, line);
}

START_TEST(keys_come_back_in_a_fixed_order)
{
    prints("greater gen=1 seed=12 fill=edges layout=padded a.zero=10 a.scale=0.5 b.shape=3x7 "
           "a.shape=4x1x7 dtype=qu8",
           "greater dtype=qu8 a.shape=4x1x7 b.shape=3x7 a.scale=0.5 a.zero=10 layout=padded "
           "fill=edges seed=12 gen=1");
    is_canonical("mean_stddev_norm dtype=f32 x.values=10000,10001,10002 "
                 "y.expect=-1.2247449,0,1.2247449");
    is_canonical(
        "shift by=2 dtype=qs8 shape=2x9 x.scale=0.5,2 x.zero=-1,1 x.axis=0 x.valid=0:2,1:8 "
        "window=0:1,0:9 inplace=x variant=all needs=strict");
    is_canonical("copy dtype=f32 x.values=1 y.expect=1 y.rtol=0.001 y.atol=100");
    is_canonical("magnitude_phase norm=l1 angle=unsigned phase=none dtype=s16 shape=scalar");
}
END_TEST

START_TEST(defaults_are_left_out_and_shared_values_said_once)
{
    prints("shift by=0 shape=3 layout=dense fill=uniform needs=standard y=auto",
           "shift dtype=f32 shape=3");
    prints("mean_stddev_norm epsilon=0.00000001 shape=3", "mean_stddev_norm dtype=f32 shape=3");
    prints("dequantize shape=3 x.scale=1.0 x.zero=0", "dequantize dtype=qu8 shape=3");
    prints("less a.dtype=u8 a.shape=3 b.shape=3 a.fill=wide b.fill=wide",
           "less dtype=u8 shape=3 fill=wide");
    prints("copy shape=2 x.values=1,2 fill=edges", "copy dtype=f32 x.values=1,2");
}
END_TEST

START_TEST(other_usual_spellings_are_understood)
{
    prints("\ufeff copy\tdtype=Float16  shape=4X3 layout=PADDED\r\n",
           "copy dtype=f16 shape=4x3 layout=padded");
    prints("copy shape=4X3\u00d72", "copy dtype=f32 shape=4x3x2");
    prints("copy dtype=bool x.values=True,false,1", "copy dtype=bool x.values=1,0,1");
}
END_TEST

START_TEST(numbers_are_printed_in_their_shortest_form)
{
    prints("copy x.values=0.10000000149,1e2,+16777216,0x1.8p3,-0.0,1.4e-45,3.4028235e38,-INF,NaN",
           "copy dtype=f32 x.values=0.1,100,16777216,12,-0,1e-45,3.4028235e+38,-inf,nan");
    prints("copy dtype=f16 x.values=0.0999755859375,0x3c00,0x7c01",
           "copy dtype=f16 x.values=0.1,1,0x7c01");
    prints("copy dtype=s8 x.values=0xff,010", "copy dtype=s8 x.values=-1,10");
    is_canonical("copy dtype=s64 x.values=-9223372036854775808,9007199254740993");
}
END_TEST

START_TEST(values_are_stored_as_written)
{
    accepted("copy dtype=bf16 shape=2x2 x.values=1,-0,inf,0xffc1 y.expect=-2,0,0,0");
    const uint16_t bits[] = {0x3f80, 0x8000, 0x7f80, 0xffc1};
    ck_assert_mem_eq(first->values.data, bits, sizeof bits);
    ck_assert_int_eq(*(const uint16_t *)second->values.data, 0xc000);
    accepted("copy x.values=");
    ck_assert(first->desc.rank == 1 && first->desc.shape[0] == 0);
}
END_TEST

START_TEST(a_key_for_one_tensor_beats_the_plain_key)
{
    accepted("less b.shape=3 shape=2x3 b.layout=offset layout=transposed fill=wide a.fill=edges");
    ck_assert(first->desc.rank == 2 && second->desc.rank == 1);
    ck_assert(first->desc.strides[0] == 1 && first->desc.strides[1] == 2);
    ck_assert_int_eq(second->desc.offset % 2, 1);
    ck_assert_int_eq(case_output(&c, 0)->layout, LAYOUT_TRANSPOSED);
    ck_assert(first->fill == FILL_EDGES && second->fill == FILL_WIDE);
}
END_TEST

START_TEST(quantization_reaches_the_descriptors)
{
    accepted("quantize shape=2x3 y.dtype=qs8 y.axis=-1 y.scale=0.5,1,2");
    const tw_quant *quant = &second->desc.quant;
    ck_assert(quant->per_axis && quant->count == 3 && quant->scales[2] == 2 && !quant->zeros[2]);
    accepted("copy dtype=qu8 shape=3 x.scale=0.25 x.zero=9");
    ck_assert(!quant->per_axis && quant->scale == 0.25 && quant->zero == 9);
}
END_TEST

START_TEST(an_optional_input_is_there_when_a_key_names_it)
{
    accepted("quantize_minmax shape=5x1x2x3 fill=edges");
    ck_assert(!second->given);
    is_canonical("quantize_minmax range=auto dtype=f32 shape=5x1x2x3");
    ck_assert(second->desc.shape[0] == 5 && second->desc.shape[1] == 2);
    is_canonical("quantize_minmax dtype=f32 shape=1x2x3 range.values=-1,1");
    ck_assert(second->given && second->desc.rank == 2);
    refused("quantize_minmax shape=1x2x3 range=none range.fill=edges", "range.fill: range is none");
}
END_TEST

START_TEST(a_file_brings_its_type_and_shape)
{
    const tw_desc desc = tw_desc_dense(TW_U8, 2, (int64_t[]){1, 2});
    FILE *file = must(fopen("a $b%.npy", "wb"));
    ck_assert(npy_write(file, &desc, "\7\11") && !fclose(file));
    prints("copy x.values=@a%20$b%.npy", "copy dtype=u8 x.values=@a%20%24b%25.npy");
    ck_assert_int_eq(first->desc.rank, 2);
    ck_assert_mem_eq(first->values.data, "\7\11", 2);
    is_canonical("copy dtype=qu8 shape=2 x.values=@a%20%24b%25.npy");
    refused("copy dtype=f32 x.values=@a%20$b%.npy", "holds u8, but f32 needs a file of f32");
    refused("copy x.values=@none.npy", "x.values: none.npy: No such file");
}
END_TEST

START_TEST(what_the_library_refuses_needs_refuse)
{
    refused("less a.shape=4x3 b.shape=5x3", "shapes 4x3 and 5x3 do not broadcast");
    is_canonical("less dtype=f32 a.shape=4x3 b.shape=5x3 refuse=invalid");
    is_canonical("copy dtype=f32 shape=1x1x1x1x1x1x1x1x1 refuse=invalid");
    refused("copy shape=4 window=2:5", "window");
    refused("copy dtype=f31 shape=3 refuse=invalid", "dtype: unknown value");
    refused("copy x.values=1 y.expect=1 refuse=invalid", "y.expect: a case that is to be refused");
}
END_TEST

START_TEST(a_misspelling_gets_the_nearest_word)
{
    refused("graeter shape=3", "unknown operator \"graeter\" (did you mean \"greater\"?)");
    refused("copy dtpye=f32", "unknown key \"dtpye\" for copy (did you mean \"dtype\"?)");
    refused("copy x.shpae=3", "did you mean \"x.shape\"");
    refused("quantize scale=2", "did you mean \"x.scale\" or \"y.scale\"?");
    refused("copy x.expect=2", "did you mean \"y.expect\"?");
    refused("copy frobnicate=1", "`twinop ops copy` lists");
    refused("copy layout=paded", "layout: unknown value \"paded\" (did you mean \"padded\"?)");
    refused("copy x.fill=edge", "x.fill: unknown value \"edge\" (did you mean \"edges\"?)");
    refused("copy variant=portible", "did you mean \"portable\"");
    refused("less inplace=y", "it must be a or b");
    refused("magnitude_phase norm=l3", "norm is \"l3\"; it must be l2 or l1");
}
END_TEST

START_TEST(a_bad_value_names_its_key)
{
    refused(" ", "the line is empty");
    refused("copy shape=3 shape=3", "\"shape\" is repeated");
    refused("copy x.values=1, 2", "\"2\" is not key=value");
    refused("copy\u00a0shape=3", "no-break space");
    refused("copy", "x has no shape");
    refused("copy shape=3x", "shape: \"3x\" is not a shape");
    refused("copy shape=3 seed=-1", "seed: \"-1\" is not a whole number");
    refused("copy shape=3 gen=2", "gen: 2 needs a newer twinop");
    refused("copy shape=3 window=1", "window: \"1\" is not a range");
    refused("copy shape=3 x.valid=0:1,0:1", "x.valid has 2 ranges, but x has 1");
    refused("copy shape=3 x.scale=2", "x is f32, which has no scale");
    refused("dequantize shape=2 x.scale=0,5", "or lists together with x.axis");
    refused("dequantize shape=2 x.axis=0", "x.axis needs a list");
    refused("copy shape=3 x.values=1,2", "x.values has 2 values, but x has 3");
    refused("copy x.values=1,2 y.expect=1,2,3", "y.expect has 3 values");
    refused("copy x.values=1,,2", "x.values: \"\" is not a number");
    refused("copy dtype=u8 x.values=256", "x.values: \"256\" is not a whole number from 0 to 255");
    refused("copy dtype=u8 x.values=0x100", "not the bits of one u8");
    refused("copy dtype=f16 x.values=65520", "too large for f16");
    refused("copy x.values=0x1", "neither all 8 hex digits");
    refused("copy x.values=+0x1234567", "has no sign");
    refused("copy shape=3 y.atol=1", "y.atol: it is the tolerance of y.expect");
    refused("copy x.values=1 y.expect=1 y.rtol=-1", "y.rtol: \"-1\" is not a number of 0 or more");
}
END_TEST

START_TEST(tensors_and_lines_have_limits)
{
    accepted("copy dtype=u8 shape=1048576x1048576");
    refused("copy dtype=u16 shape=1048576x1048576", "at most 2^40 bytes");
    refused("less dtype=u8 a.shape=2097152x1 b.shape=1048576", "y has 2199023255552 elements");
    char *line = formatted("%-*s", MAX_LINE_BYTES + 1, "copy shape=1");
    refused(line, "put values in an @file.npy");
    line[MAX_LINE_BYTES] = 0;
    accepted(line);
    free(line);
}
END_TEST

static bool evaluate(const char *text, struct value *value)
{
    struct expression *expression = NULL;
    ck_assert_msg(expression_parse(text, &expression, &problem), "%s", problem.text);
    const bool ok = expression_evaluate(expression, case_lookup, &c, value, &problem);
    expression_free(expression);
    return ok;
}

static void holds(const char *text)
{
    struct value value;
    ck_assert_msg(evaluate(text, &value), "%s", problem.text);
    ck_assert_msg(value.kind == VALUE_INTEGER && value.integer == 1, "false: %s", text);
}

static void has_no_value(const char *text, const char *reason)
{
    struct value value;
    ck_assert_msg(!evaluate(text, &value), "%s has a value", text);
    assert_contains(problem.text, reason);
}

START_TEST(where_sees_tensors_and_attributes)
{
    accepted("shift by=4 dtype=qs8 shape=2x3 x.scale=0.1 x.zero=-5 x.layout=transposed "
             "y.layout=offset");
    holds("x.size == 6 && y.rank == 2 && x.shape[0] == 2 && y.shape[-1] == 3");
    holds("x.stride[-1] == 2 && x.offset == 0 && y.offset % 2 == 1");
    holds("x.scale == 0.1 && y.zero == -5 && by % 3 == 1");
    holds("y.dtype == 'qs8' && x.layout == 'transposed'");
    accepted("mean_stddev_norm shape=3 epsilon=0.001");
    holds("epsilon == 0.001");
    accepted("magnitude_phase shape=3 norm=l1");
    holds("norm == 'l1' && angle == 'signed'");
}
END_TEST

START_TEST(where_says_why_a_name_has_no_value)
{
    accepted("magnitude_phase shape=3 phase=none");
    has_no_value("x.size", "has gx.*, gy.*, magnitude.*, phase.*, norm, angle");
    has_no_value("gx.szie", "did you mean \"size\"");
    has_no_value("gx.shape", "needs a subscript");
    has_no_value("gx.rank[0]", "takes no subscript");
    has_no_value("gx.shape[1]", "past the tensor's 1 axes");
    has_no_value("gx.shape[-2]", "past the tensor's 1 axes");
    has_no_value("phase.size", "omitted");
    accepted("dequantize shape=2 x.axis=0 x.scale=1,2");
    has_no_value("x.scale", "is a list");
    accepted("less a.shape=2 b.shape=3 refuse=invalid");
    has_no_value("y.size", "do not broadcast");
}
END_TEST

SUITE("case_line", keys_come_back_in_a_fixed_order,
      defaults_are_left_out_and_shared_values_said_once, other_usual_spellings_are_understood,
      numbers_are_printed_in_their_shortest_form, values_are_stored_as_written,
      a_key_for_one_tensor_beats_the_plain_key, quantization_reaches_the_descriptors,
      an_optional_input_is_there_when_a_key_names_it, a_file_brings_its_type_and_shape,
      what_the_library_refuses_needs_refuse, a_misspelling_gets_the_nearest_word,
      a_bad_value_names_its_key, tensors_and_lines_have_limits, where_sees_tensors_and_attributes,
      where_says_why_a_name_has_no_value)
