/* A user's kernel for operators with lists, indices, conditions and optional tensors. */
#include <math.h>
#include <stdlib.h>

#include "tests/kernels/kernels.h"
#include "validation/fill/draw.h"
#include "validation/kernel/call.h"
#include "validation/kernel/fit.h"
#include "validation/report/view.h"
#include "validation/run/selection.h"
#include "validation/starter/starter.h"
#include "validation/support/memory.h"

#define LIST "validate k.yaml --list"
#define ARGS "entry: k; global: [1]; args: "

static struct test_case c;
static struct kernel_call call;

/* The arguments for a case. A path is read only once, so a test may call this once. */
static const tw_argument *arguments_for(const char *op, const char *block, const char *settings)
{
    struct problem problem;
    write_kernel(op, block, "");
    char *line = formatted("%s %s kernel=k.yaml", op, settings);
    ck_assert_msg(case_from_typed_line(line, 0, &c, &problem) &&
                      kernel_call_make(&c, &call, &problem),
                  "%s", problem.text);
    free(line);
    return call.launches->arguments;
}

static void assert_longs(const tw_argument *argument, size_t count, const int64_t numbers[])
{
    ck_assert_int_eq(argument->kind, TW_ARGUMENT_CONSTANTS);
    ck_assert_uint_eq(argument->bytes, count * sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        ck_assert_int_eq(((const int64_t *)argument->data)[i], numbers[i]);
}

START_TEST(a_list_has_numbers_a_size_and_a_buffer)
{
    const tw_argument *arguments =
        arguments_for("pad",
                      ARGS "[x, y, {longs: pads}, {longs: axes}, {longs: y.shape}]; options: "
                           "${pads[0]} ${pads[-1]} ${pads.size} ${axes.size} ${pads}",
                      "shape=2x5 pads=1,2,3,-4");
    ck_assert_str_eq(call.options, "1 -4 4 0 1,2,3,-4 ");
    assert_longs(&arguments[2], 4, (const int64_t[]){1, 2, 3, -4});
    ck_assert_int_eq(arguments[3].kind, TW_ARGUMENT_NULL);
    assert_longs(&arguments[4], 2, (const int64_t[]){6, 3});
}
END_TEST

START_TEST(a_limit_is_cast_to_its_argument)
{
    const tw_argument *arguments =
        arguments_for("clip",
                      ARGS "[x, y, {float: min}, {int: min}, {float: max}, {long: max}]; "
                           "options: ${min} ${max}",
                      "shape=3 max=1e39");
    ck_assert_str_eq(call.options, "-INFINITY INFINITY ");
    ck_assert(*(const float *)arguments[2].data == -INFINITY);
    ck_assert_int_eq(*(const int32_t *)arguments[3].data, INT32_MIN);
    ck_assert(*(const float *)arguments[4].data == INFINITY);
    ck_assert_int_eq(*(const int64_t *)arguments[5].data, INT64_MAX);
}
END_TEST

START_TEST(an_omitted_tensor_is_null_and_joined_ones_keep_their_strides)
{
    const tw_argument *arguments =
        arguments_for("concat",
                      ARGS "[x0, x1, {optional: x2}, {optional: x3}, y]; "
                           "options: ${x2.given} ${x3.given} ${x0.stride[0]}",
                      "x0.shape=1x5 x1.shape=3x5 x2.shape=3x5");
    ck_assert_str_eq(call.options, "1 0 5 ");
    ck_assert_int_eq(arguments[2].kind, TW_ARGUMENT_INPUT);
    ck_assert_int_eq(arguments[3].kind, TW_ARGUMENT_NULL);
}
END_TEST

START_TEST(a_condition_broadcasts_and_is_bool_unless_asked)
{
    arguments_for("where",
                  ARGS "[condition, a, b, y]; options: "
                       "${condition.stride[-2]},${condition.stride[-1]} ${a.stride[-2]}",
                  "condition.shape=4x1 a.shape=7 b.shape=7 condition.dtype=u8");
    ck_assert_str_eq(call.options, "1,0 0 ");
    struct problem cause;
    ck_assert_int_eq(kernel_fit(&c, true, &cause), FIT_LEFT_OUT);
    assert_contains(cause.text, "list it in `condition.dtype`");
}
END_TEST

START_TEST(a_parameter_has_stride_0_where_it_is_broadcast)
{
    arguments_for("rms_normalization",
                  ARGS "[x, scale, y]; options: ${scale.stride[-2]},${scale.stride[-1]}",
                  "shape=4x7 scale.shape=1");
    ck_assert_str_eq(call.options, "0,0 ");
}
END_TEST

START_TEST(a_mistake_with_a_list_or_an_optional_tensor_is_named)
{
    static const char *const rows[][2] = {
        {"[x, y, {int: \"starts[2]\"}]", "starts[2] is past the list's 2 numbers"},
        {"[x, y, {int: \"axes[-1]\"}]", "axes[-1] is past the list's 0 numbers"},
        {"[x, y, {int: starts.count}]", "has x.*, y.*, starts[i], starts.size, ends[i]"},
        {"[x, y, {int: \"starts.size[0]\"}]", "starts.size takes no subscript"},
        {"[x, y]; options: ${ends}", "too long to be text; take its numbers, like ends[0]"},
        {"[x, y, {longs: x.size}]", "k.yaml:7: longs takes a list"},
        {"[{optional: x}, y]", "k.yaml:7: x is not an optional tensor of slice"},
        {"[x, y]; starts: [[0, [1]]]", "k.yaml:8: starts: "},
        {"[x, y]; starts: []", "starts is an empty sequence"}};
    for (int i = 0; i < COUNT(rows); i++) {
        char *block = formatted(ARGS "%s", rows[i][0]);
        write_kernel("slice", block, "");
        refused(LIST " --case 'slice shape=2x3 starts=0,0 "
                     "ends=9223372036854775807,9223372036854775807'",
                rows[i][1]);
        free(block);
    }
}
END_TEST

START_TEST(what_a_kernel_may_be_blind_to_is_lent_only_if_it_asks)
{
    static const char *const rows[][4] = {
        {"gather", "[x, indices, y]", "[x, indices, y]; indices.dtype: s32", "indices.dtype=s32"},
        {"gather", "[x, indices, y]", "[x, indices, y]; out_of_range: true", "fill=edges"},
        {"transpose", "[x, y]", "[x, y]; perm: [[], [0, 2, 1]]", "perm=0,2,1"},
        {"transpose", "[x, y]; perm: \"0,2,1\"", "[x, y, {longs: perm}]", "perm=2,0,1"},
        {"reduce_sum", "[x, y]", "[x, y]; where: axes.size == 1", "axes=1"},
        {"tile", "[x, y]", "[x, y]; repeats: any", "repeats=1,3"},
        {"min", "[a, b, y]", "[a, b, {optional: x2}, y]", " x2."},
        {"split", "[x, y0, y1]; split: any", "[x, y0, y1, {optional: y2}]; split: any",
         "split=1,4,2"}};
    for (int i = 0; i < COUNT(rows); i++)
        for (int asks = 0; asks < 2; asks++) {
            char *block = formatted(ARGS "%s", rows[i][1 + asks]);
            assert_lists(rows[i][0], block, rows[i][3], asks);
            free(block);
        }
    assert_lists("concat", ARGS "[x0, x1, x2, y]; axis: any", "x0.shape=", true);
}
END_TEST

START_TEST(an_exponent_has_the_type_of_its_base_unless_asked)
{
    struct problem cause;
    arguments_for("pow", ARGS "[a, b, y]; dtype: [f32, s32]", "shape=3 a.dtype=f32 b.dtype=s32");
    ck_assert_int_eq(kernel_fit(&c, true, &cause), FIT_LEFT_OUT);
    assert_contains(cause.text, "list it in `b.dtype`");
    shell(0, "sed 's/dtype:/b.dtype:/' k.yaml >asks.yaml");
    struct test_case asked;
    ck_assert(
        case_from_line("pow shape=3 a.dtype=f32 b.dtype=s32 kernel=asks.yaml", &asked, &cause));
    ck_assert_int_eq(kernel_fit(&asked, true, &cause), FIT_TAKEN);
    case_free(&asked);
}
END_TEST

START_TEST(written_indices_are_out_of_range_only_past_either_end)
{
    arguments_for("gather", ARGS "[x, indices, y]", "shape=3 indices.values=-3,2");
    ck_assert(!indices_may_stray(&c, &c.tensors[1]));
    int64_t *indices = c.tensors[1].values.data;
    indices[0] = -4;
    ck_assert(indices_may_stray(&c, &c.tensors[1]));
    indices[0] = 3;
    ck_assert(indices_may_stray(&c, &c.tensors[1]));
}
END_TEST

START_TEST(every_operator_has_a_starter)
{
    for (tw_opcode code = 1; tw_op_describe(code); code++)
        for (int i = 0; i < 2; i++) {
            struct problem problem;
            char *text = starter_text(tw_op_describe(code), i ? "cl" : "yaml", &problem);
            ck_assert_msg(text, "%s; see starters/operators.yaml", problem.text);
            free(text);
        }
}
END_TEST

START_TEST(a_listed_type_that_precommit_lacks_comes_from_nightly_or_is_named)
{
    const char *block = ARGS "[x, y]; dtype: [s32, s16]";
    assert_lists("abs", block, "dtype=s16", true);
    shell(0, "\"$TWINOP\" " LIST " --suite precommit >precommit");
    ck_assert_ptr_null(strstr(text_of("precommit"), "dtype=s16"));
    shell(0, "grep dtype=s32 lines | cmp - precommit");

    struct problem problem;
    struct selection selection;
    const char *path = "k.yaml";
    const struct selection_options options = {
        .paths = {1, &path}, .has_suite = true, .suite = SUITE_PRECOMMIT, .shard = 1, .shards = 1};
    ck_assert_msg(selection_open(&options, &selection, &problem), "%s", problem.text);
    json_t *run = json_object();
    extras_record(&selection.extras, run);
    char *notes = notes_text(run);
    ck_assert_ptr_nonnull(strstr(notes, "UNTRIED: it is listed, but no case has abs x.dtype=s16"));
    ck_assert_ptr_null(strstr(notes, "s32"));
    free(notes);
    json_decref(run);
    selection_free(&selection);
}
END_TEST

/* The one test here that needs a device. */
START_TEST(lists_and_null_reach_the_kernel_and_its_reproducer)
{
    twinop(0, "new slice");
    assert_reproducer("slice shape=4x9 starts=1,7 ends=3,0 steps=1,-2 kernel=slice.yaml", 0);
    shell(0, "sed -i 's/const long \\*starts/const int *starts/' slice.cl");
    refused("validate slice.yaml --suite smoke", "but args gives starts, a buffer of long");
}
END_TEST

SUITE("catalogue", a_list_has_numbers_a_size_and_a_buffer, a_limit_is_cast_to_its_argument,
      an_omitted_tensor_is_null_and_joined_ones_keep_their_strides,
      a_condition_broadcasts_and_is_bool_unless_asked,
      a_parameter_has_stride_0_where_it_is_broadcast,
      a_mistake_with_a_list_or_an_optional_tensor_is_named,
      what_a_kernel_may_be_blind_to_is_lent_only_if_it_asks,
      an_exponent_has_the_type_of_its_base_unless_asked,
      written_indices_are_out_of_range_only_past_either_end, every_operator_has_a_starter,
      a_listed_type_that_precommit_lacks_comes_from_nightly_or_is_named,
      lists_and_null_reach_the_kernel_and_its_reproducer)
