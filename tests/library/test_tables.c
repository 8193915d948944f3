/* The tables of operators and types, and attributes as text. */
#include <stdio.h>

#include "tests/library/support.h"

static const char *text_of(const tw_op *op, const char *attribute)
{
    static char text[32];
    assert_ok(tw_op_get(op, attribute, text, sizeof text, &error));
    return text;
}

START_TEST(released_numbers_and_sizes_stay)
{
    static const char *const operators[] = {"copy",
                                            "shift",
                                            "equal",
                                            "not_equal",
                                            "greater",
                                            "greater_or_equal",
                                            "less",
                                            "less_or_equal",
                                            "quantize",
                                            "dequantize",
                                            "quantize_minmax",
                                            "minmax",
                                            "mean_stddev_norm",
                                            "magnitude_phase"};
    static const char *const types[] = {"bool", "u8",   "s8",  "u16", "s16", "u32",  "s32", "s64",
                                        "f16",  "bf16", "f32", "qu8", "qs8", "qu16", "qs16"};
    static const char *const statuses[] = {"ok",        "invalid",  "unsupported", "device failure",
                                           "no device", "no memory"};
    for (int i = 0; i < COUNT(operators); i++)
        ck_assert_str_eq(tw_op_describe((tw_opcode)(i + 1))->name, operators[i]);
    for (int i = 0; i < COUNT(types); i++)
        ck_assert_str_eq(tw_dtype_describe((tw_dtype)(i + 1))->name, types[i]);
    for (int i = 0; i < COUNT(statuses); i++)
        ck_assert_str_eq(tw_status_name((tw_status)i), statuses[i]);
    ck_assert_uint_eq(sizeof(tw_error), 1024);
    ck_assert(sizeof(void *) != 8 || (sizeof(tw_op) == 1024 && sizeof(tw_desc) == 448));
}
END_TEST

START_TEST(a_type_tells_its_storage_and_limits)
{
    const tw_dtype_info *qs16 = tw_dtype_describe(TW_QS16), *bf16 = tw_dtype_describe(TW_BF16);
    ck_assert(qs16->is_quantized && !qs16->is_float && qs16->storage == TW_S16);
    ck_assert(qs16->bytes == 2 && qs16->min == -32768 && qs16->max == 32767);
    ck_assert(bf16->is_float && bf16->bytes == 2 && bf16->storage == TW_BF16);
}
END_TEST

START_TEST(an_operator_lists_its_tensors_and_attributes)
{
    const tw_op_info *info = tw_op_find("magnitude_phase");
    ck_assert_int_eq(info->code, TW_MAGNITUDE_PHASE);
    ck_assert_str_eq(info->family, "image");
    ck_assert_uint_eq(info->dtypes, TW_DTYPE_BIT(TW_S16) | TW_DTYPE_BIT(TW_S32));
    ck_assert(info->input_count == 2 && info->output_count == 2 && info->attribute_count == 2);
    ck_assert_str_eq(tw_op_input(info->code, 1)->name, "gy");
    ck_assert(!tw_op_input(info->code, 1)->optional && tw_op_output(info->code, 1)->optional);

    const tw_attribute_info *norm = tw_op_attribute(info->code, 0);
    ck_assert_int_eq(norm->kind, TW_ATTRIBUTE_CHOICE);
    ck_assert_str_eq(norm->choices[TW_NORM_L1], "l1");
    ck_assert_ptr_null(norm->choices[2]);
    ck_assert_int_eq(tw_op_input(TW_QUANTIZE_MINMAX, 1)->role, TW_ROLE_RANGE);
}
END_TEST

static void check_tensors(const tw_tensor_info *(*get)(tw_opcode, int), tw_opcode code, int count)
{
    ck_assert_int_gt(count, 0);
    for (int i = 0; i < count; i++)
        ck_assert(get(code, i)->name && get(code, i)->size == sizeof(tw_tensor_info));
    ck_assert(!get(code, -1) && !get(code, count));
}

START_TEST(every_row_of_the_table_is_complete)
{
    for (tw_opcode code = TW_COPY; tw_op_describe(code); code++) {
        const tw_op_info *info = tw_op_describe(code);
        ck_assert_ptr_eq(tw_op_find(info->name), info);
        ck_assert(info->code == code && info->size == sizeof *info && *info->formula);
        ck_assert_str_eq(tw_op_variant(code, 0), "portable");
        check_tensors(tw_op_input, code, info->input_count);
        check_tensors(tw_op_output, code, info->output_count);

        const tw_op op = tw_op_default(code);
        for (int i = 0; i < info->attribute_count; i++) {
            const tw_attribute_info *attribute = tw_op_attribute(code, i);
            ck_assert_str_eq(text_of(&op, attribute->name), attribute->default_text);
        }
        ck_assert_ptr_null(tw_op_attribute(code, info->attribute_count));
    }
}
END_TEST

START_TEST(what_does_not_exist_is_null)
{
    ck_assert(!tw_op_find("cop") && !tw_op_find("") && !tw_op_find(NULL));
    ck_assert(!tw_op_describe(TW_NO_OP) && !tw_op_describe((tw_opcode)-1));
    ck_assert(!tw_op_input(TW_NO_OP, 0) && !tw_op_attribute(TW_SHIFT, -1));
    ck_assert(!tw_op_variant(TW_NO_OP, 0) && !tw_op_variant(TW_COPY, 99));
    ck_assert(!tw_dtype_describe(TW_DTYPE_UNSET) && !tw_dtype_describe((tw_dtype)-1));
}
END_TEST

START_TEST(text_sets_the_typed_attribute)
{
    tw_op op = tw_op_default(TW_MAGNITUDE_PHASE);
    assert_ok(tw_op_set(&op, "angle", "Unsigned", &error));
    ck_assert_int_eq(op.magnitude_phase.angle, TW_ANGLE_UNSIGNED);
    ck_assert_int_eq(op.magnitude_phase.norm, TW_NORM_L2);
    ck_assert_str_eq(text_of(&op, "angle"), "unsigned");

    op = tw_op_default(TW_SHIFT);
    assert_ok(tw_op_set(&op, "by", "9223372036854775807", &error));
    ck_assert_int_eq(op.shift.by, INT64_MAX);
    assert_ok(tw_op_set(&op, "by", "-010", &error));
    ck_assert_str_eq(text_of(&op, "by"), "-10");

    op = tw_op_default(TW_MEAN_STDDEV_NORM);
    ck_assert_float_eq(op.mean_stddev_norm.epsilon, 1e-8F);
    assert_ok(tw_op_set(&op, "epsilon", "2.5e-1", &error));
    ck_assert_float_eq(op.mean_stddev_norm.epsilon, 0.25F);
}
END_TEST

START_TEST(a_float_comes_back_as_its_shortest_text)
{
    static const struct {
        float value;
        const char *text;
    } floats[] = {{0.1F, "0.1"},
                  {100, "100"},
                  {0x1.000002p0F, "1.0000001"},
                  {0x1p-149F, "1e-45"},
                  {0x1.fffffep127F, "3.4028235e+38"}};
    for (int i = 0; i < COUNT(floats); i++) {
        tw_op op = tw_op_default(TW_MEAN_STDDEV_NORM);
        assert_ok(tw_op_set(&op, "epsilon", floats[i].text, &error));
        ck_assert_float_eq(op.mean_stddev_norm.epsilon, floats[i].value);
        ck_assert_str_eq(text_of(&op, "epsilon"), floats[i].text);
    }
}
END_TEST

START_TEST(bad_text_is_quoted_and_sets_nothing)
{
    tw_op op = tw_op_default(TW_SHIFT);
    op.shift.by = 4;
    assert_invalid(tw_op_set(&op, "by", "1.5", &error), "by is \"1.5\"");
    assert_invalid(tw_op_set(&op, "by", "", &error), "by is \"\"");
    assert_invalid(tw_op_set(&op, "by", "9223372036854775808", &error), "64 bits");
    assert_invalid(tw_op_set(&op, "by", NULL, &error), "NULL");
    ck_assert_int_eq(op.shift.by, 4);

    op = tw_op_default(TW_MEAN_STDDEV_NORM);
    assert_invalid(tw_op_set(&op, "epsilon", "0,5", &error), "epsilon is \"0,5\"");
    assert_invalid(tw_op_set(&op, "epsilon", "1e39", &error), "that f32 holds");
    assert_invalid(tw_op_set(&op, "epsilon", "1e-50", &error), "that f32 holds");
    ck_assert_float_eq(op.mean_stddev_norm.epsilon, 1e-8F);

    op = tw_op_default(TW_MAGNITUDE_PHASE);
    assert_invalid(tw_op_set(&op, "norm", "l3", &error), "norm is \"l3\"; it must be l2 or l1");
}
END_TEST

START_TEST(an_unknown_attribute_is_answered_with_the_known_ones)
{
    tw_op op = tw_op_default(TW_MAGNITUDE_PHASE);
    assert_invalid(tw_op_set(&op, "nrom", "l1", &error), "\"nrom\"; it has norm, angle");
    assert_invalid(tw_op_set(&op, NULL, "l1", &error), "a name");
    assert_invalid(tw_op_set(NULL, "norm", "l1", &error), "an operator");
    op = tw_op_default(TW_COPY);
    assert_invalid(tw_op_set(&op, "by", "1", &error), "copy has no attribute \"by\"; it has none");
}
END_TEST

START_TEST(text_that_does_not_fit_is_not_written)
{
    const tw_op op = tw_op_default(TW_MAGNITUDE_PHASE);
    char text[] = "......";
    assert_invalid(tw_op_get(&op, "angle", text, 6, &error), "room for 7");
    ck_assert_str_eq(text, "......");
    assert_ok(tw_op_get(&op, "angle", text, 7, &error));
    ck_assert_str_eq(text, "signed");
}
END_TEST

START_TEST(the_headers_have_the_version_of_the_library)
{
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", TW_VERSION_MAJOR, TW_VERSION_MINOR,
             TW_VERSION_PATCH);
    ck_assert_str_eq(tw_version(), version);
}
END_TEST

SUITE("tables", the_headers_have_the_version_of_the_library, released_numbers_and_sizes_stay,
      a_type_tells_its_storage_and_limits, an_operator_lists_its_tensors_and_attributes,
      every_row_of_the_table_is_complete, what_does_not_exist_is_null,
      text_sets_the_typed_attribute, a_float_comes_back_as_its_shortest_text,
      bad_text_is_quoted_and_sets_nothing, an_unknown_attribute_is_answered_with_the_known_ones,
      text_that_does_not_fit_is_not_written)
