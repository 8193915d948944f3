/* Reading a `kernel` block, and the cases that it gets. Nothing here needs a device. */
#include <stdlib.h>

#include "tests/kernels/kernels.h"
#include "validation/dataset/dataset.h"
#include "validation/kernel/call.h"
#include "validation/kernel/log.h"
#include "validation/support/memory.h"

#define LIST "validate k.yaml --list"

START_TEST(a_mistake_in_the_block_is_named_with_its_line)
{
    static const char *const rows[][2] = {
        {COPY "; dtpye: f32", "k.yaml:8: unknown key \"dtpye\" (did you mean \"dtype\"?)"},
        {"args: [x, y]; global: [1]", "the kernel needs \"entry\""},
        {"entry: a b; args: [x, y]; global: [1]", "k.yaml:5: entry must be a name"},
        {"entry: copy; args: [x, z]; global: [1]", "k.yaml:6: \"z\" is no buffer; copy has x, y"},
        {"entry: copy; args: [x, y, x.size]; global: [1]", "like {int: \"x.size\"}"},
        {"entry: copy; args: [x]; global: [1]", "args must pass the output y"},
        {"entry: copy; args: [y]; global: [1]", "args must pass the input x"},
        {"entry: copy; args: [x, y, {itn: 1}]; global: [1]", "did you mean \"int\""},
        {"entry: copy; args: [x, y, {int: min(1, 2)}]; global: [1]", "needs quotes"},
        {"entry: copy; args: [x, y]; global: [\"x.size +\"]", "k.yaml:7: global:"},
        {"entry: copy; args: [x, y]; global: [\"1 || x.sise\"]", "did you mean \"size\""},
        {"entry: copy; args: [x, y]; global: [1, 1, 1, 1]", "global has 1 to 3 sizes"},
        {COPY "; local: [1, 1]", "as many sizes as global"},
        {COPY "; options: -DT=${x.ctype", "a ${ has no }"},
        {COPY "; options: -DT=${z.ctype}", "k.yaml:8: options: unknown name \"z.ctype\""},
        {COPY "; zero: [x]", "x is an input"},
        {COPY "; scratch: {y: 4}", "y is a tensor of copy"},
        {COPY "; launches: []", "belongs in each of them"},
        {COPY "; layout: [paded]", "did you mean \"padded\""},
        {COPY "; broadcast: maybe", "k.yaml:8: broadcast:"},
        {COPY "; tolerance: 1e-3", "a tolerance is like {ulp: 4}"},
        {COPY "; tolerance: {rtol: -1}", "k.yaml:8: rtol:"}};
    for (int i = 0; i < COUNT(rows); i++) {
        write_kernel("copy", rows[i][0], "");
        refused(LIST, rows[i][1]);
    }
    write_kernel("[copy, greater]", COPY, "");
    refused(LIST, "cannot serve both copy and greater");
    write_kernel("softplus9", COPY, "");
    refused(LIST, "add a `reference` block");
    write_kernel("copy", COPY, "");
    shell(0, "rm k.cl");
    refused(LIST, "k.yaml:4: source: k.cl: No such file");
}
END_TEST

START_TEST(an_expression_that_fails_on_a_case_names_that_case)
{
    static const char *const rows[][2] = {
        {"{int: \"6 / (x.size - 6)\"}", "division by zero"},
        {"{long: \"x.size << 62\"}", "overflow"},
        {"{int: \"x.size << 30\"}", "it is 6442450944, but must be from -2147483648 to"},
        {"{uint: \"-x.size\"}", "it is -6, but must be from 0 to"},
        {"{int: \"x.size * 0.5\"}", "it is the float 3, but must be an integer"},
        {"{float: 1e39}", "does not fit a float"},
        {"{int: x.dtype}", "it is the text \"f32\""},
        {"{int: \"x.shape[2]\"}", "is past the tensor's 2 axes"},
        {"{local: 0}", "it is 0, but must be from 1"}};
    for (int i = 0; i < COUNT(rows); i++) {
        char *block = formatted("entry: copy; args: [x, y, %s]; global: [1]", rows[i][0]);
        write_kernel("copy", block, "sweeps: [{shape: 2x3}]");
        refused(LIST, rows[i][1]);
        assert_contains(err, "k.yaml:6: ");
        assert_contains(err, "in the case: copy dtype=f32 shape=2x3 kernel=k.yaml seed=0 gen=1");
        free(block);
    }
    write_kernel("copy", COPY "; local: [4]", "sweeps: [{shape: 2x3}]");
    refused(LIST, "the global size 6 is no multiple of the local size 4; use round_up(x.size, 4)");
}
END_TEST

START_TEST(a_where_that_leaves_no_case_is_an_error)
{
    write_kernel("copy", COPY "; where: x.size < 0", "");
    refused("validate k.yaml", "k.yaml:8: `where` leaves the kernel no case");
    assert_contains(err, ": `where` is false");
    write_text("plain.yaml", "format: 1\nsweeps: [{op: copy, shape: 3}]\n");
    refused("validate plain.yaml k.yaml", "leaves the kernel no case");
    write_kernel("copy", COPY, "sweeps: [{shape: 3, where: 0}]");
    refused("validate plain.yaml k.yaml", "left out 1: the sweep's `where` is false");
    write_kernel("[less, greater]",
                 "entry: less; args: [a, b, y]; global: [1]; where: op == 'less'", "");
    refused("validate k.yaml", "leaves the kernel no case of greater");
    write_text("including.yaml", "format: 1\ninclude: k.yaml\nsweeps: [{op: less, shape: 3}]\n");
    refused("validate including.yaml", "its kernel would be ignored");
}
END_TEST

START_TEST(shipped_cases_are_lent_only_of_the_kinds_that_are_asked_for)
{
#define LESS "entry: less; args: [a, b, y]; global: [1]"
#define QUANTIZE "entry: q; global: [1]; args: [x, y"
    static const char *const rows[][4] = {
        {"copy", COPY, "; layout: [padded]", "layout=padded"},
        {"copy", COPY, "; dtype: [f32, float16]", "dtype=f16"},
        {"copy", COPY, "; options: -DT=${x.ctype}", "dtype=s64"},
        {"copy", COPY, "; empty: true", "shape=0 "},
        {"copy", COPY, "; scalar: true", "shape=scalar"},
        {"shift", COPY, "; inplace: true", "inplace=x"},
        {"shift", COPY, "; where: by < 9", "by=3"},
        {"shift", COPY "; dtype: qu8; by: 4", "; options: -DZ=${x.zero}", "x.zero="},
        {"mean_stddev_norm", COPY, "; epsilon: 0.25", "epsilon=0.25"},
        {"less", LESS, "; broadcast: true", "a.shape="},
        {"quantize", QUANTIZE ", {float: y.scale}, {int: y.zero}]", "; y.dtype: [qs8]",
         "y.dtype=qs8"},
        {"quantize", QUANTIZE ", {float: y.scale}]", "; options: -DZ=${y.zero}", "y.zero="}};
    for (int i = 0; i < COUNT(rows); i++) {
        char *asking = formatted("%s%s", rows[i][1], rows[i][2]);
        assert_lists(rows[i][0], rows[i][1], rows[i][3], false);
        assert_lists(rows[i][0], asking, rows[i][3], true);
        static const char *const never[] = {"variant=", "window=", "refuse=", "workarounds="};
        for (int n = 0; n < COUNT(never); n++)
            ck_assert_ptr_null(strstr(text_of("lines"), never[n]));
        free(asking);
    }
    assert_lists("quantize", QUANTIZE ", {float: y.scale}, {int: y.zero}]", "y.axis=", false);
    assert_lists("shift", "entry: shift; args: [x, y, {int: by}]; global: [1]",
                 "by=9223372036854775807", false);
    assert_lists("shift", "entry: shift; args: [x, y, {long: by}]; global: [1]",
                 "by=9223372036854775807", true);
    assert_lists("quantize", QUANTIZE ", {scales: y}, {zeros: y}]", "y.axis=", true);
}
END_TEST

START_TEST(the_suite_is_precommit_unless_another_is_asked_for)
{
    write_kernel("mean_stddev_norm", COPY, "");
    shell(0, "count() { \"$TWINOP\" " LIST " \"$@\" | wc -l; }\n"
             "test $(count --suite smoke) -lt $(count) &&\n"
             "test $(count) = $(count --suite precommit) &&\n"
             "test $(count) -lt $(count --suite nightly)");
}
END_TEST

START_TEST(own_sweeps_and_lines_need_not_ask)
{
    write_kernel("copy", COPY "; dtype: [f32]",
                 "sweeps: [{shape: 3, dtype: [f32, u8], layout: padded, variant: all}]");
    twinop(0, LIST);
    ck_assert_str_eq(out, "copy dtype=f32 shape=3 layout=padded kernel=k.yaml seed=0 gen=1\n");
    write_kernel("copy", COPY "; dtype: [f32]", "");
    twinop(0, LIST " --case 'copy shape=scalar'");
    ck_assert_str_eq(out, "copy dtype=f32 shape=scalar kernel=k.yaml seed=0 gen=1\n");
    refused(LIST " --case 'copy shape=3 dtype=u8'", "does not take this case");
    refused(LIST " --case 'shift shape=3'", "the kernel of k.yaml is for copy, not shift");
    refused("validate --case 'copy shape=3 kernel=k.cl'", "kernel: k.cl");
}
END_TEST

START_TEST(a_path_with_odd_bytes_survives_its_line)
{
    write_kernel("copy", COPY, "sweeps: [{shape: 3}]");
    shell(0, "mkdir 'a $(b)\"' && mv k.* 'a $(b)\"' && \"$TWINOP\" validate a*/ --list >line");
    ck_assert_str_eq(text_of("line"),
                     "copy dtype=f32 shape=3 kernel=a%20%24%28b%29%22/k.yaml seed=0 gen=1\n");
    shell(0, "\"$TWINOP\" validate --list --case \"$(cat line)\" | cmp - line");
    shell(0, "\"$TWINOP\" validate ././a*//k.yaml --list | cmp - line");
}
END_TEST

static const struct user_kernel *read_kernel(void)
{
    struct problem problem;
    const struct user_kernel *kernel = dataset_find_kernel("k.yaml", &problem);
    ck_assert_msg(kernel, "%s", problem.text);
    return kernel;
}

START_TEST(includes_are_put_in_place_with_their_own_line_numbers)
{
    write_kernel("copy", COPY, "");
    shell(0, "mkdir sub");
    write_text("k.cl", "\ufeff#include \"sub/a.h\" // a\r\n/*\r\n#include \"sub/a.h\"\r\n*/\r\n"
                       " # include \"sub/b.h\"\n#include \"absent.h\"");
    write_text("sub/a.h", "#include \"b.h\"\n#include \"a.h\"\nA");
    write_text("sub/b.h", "#pragma once\nB\n");
    ck_assert_str_eq(read_kernel()->source,
                     "#line 1 \"k.cl\"\n#line 1 \"sub/a.h\"\n#line 1 \"sub/b.h\"\n\nB\n"
                     "#line 1 \"sub/a.h\"\n\n#line 2 \"sub/a.h\"\n\nA\n#line 1 \"k.cl\"\n // a\n"
                     "/*\n#include \"sub/a.h\"\n*/\n#line 5 \"k.cl\"\n\n#include \"absent.h\"\n");
}
END_TEST

START_TEST(include_folders_are_relative_to_the_dataset)
{
    write_kernel("copy", COPY "; options: -I one -Itwo", "");
    write_text("k.cl", "#include <a.h>\n#include \"b.h\"\n");
    shell(0, "mkdir -p d/one d/two && mv k.* d && echo A >d/one/a.h && echo B >d/two/b.h");
    struct problem problem;
    const struct user_kernel *kernel = dataset_find_kernel("d/k.yaml", &problem);
    assert_contains(kernel->source, "\"d/one/a.h\"\nA\n");
    assert_contains(kernel->source, "\"d/two/b.h\"\nB\n");
}
END_TEST

/* A kernel of one type must meet a tail, fewer elements than a vector, and whole work-groups.
 * Each type costs a build, so beyond the core operators one is enough. */
START_TEST(every_operator_lends_odd_tiny_and_round_sizes)
{
    enum { ODD = 1, TINY = 2, ROUND = 4 };
    shell(0, "\"$TWINOP\" validate --list | grep -vE "
             "'layout=|window=|inplace=|refuse=|needs=|valid=|axis=|variant=[^a]' >lines");
    char *lines = must(strdup(text_of("lines"))), *rest = NULL;
    static unsigned seen[1024][64];
    for (char *line = strtok_r(lines, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        struct test_case c;
        struct problem problem;
        ck_assert(case_from_line(line, &c, &problem));
        const tw_desc *x = &c.tensors->desc;
        const int64_t size = tw_desc_elements(x);
        if (x->rank && size && (c.op.code > LAST_CORE_OP || !strstr(line, ".shape=")))
            seen[c.op.code][x->dtype] |= (size % 2 && size > 64 ? ODD : 0) | (size < 4 ? TINY : 0) |
                                         (x->shape[x->rank - 1] % 64 ? 0 : ROUND);
        case_free(&c);
    }
    free(lines);
    for (tw_opcode code = 1; tw_op_describe(code); code++) {
        const tw_op_info *op = tw_op_describe(code);
        uint64_t whole = 0;
        for (tw_dtype dtype = TW_BOOL; tw_dtype_describe(dtype); dtype++)
            whole |= seen[code][dtype] == (ODD | TINY | ROUND) ? TW_DTYPE_BIT(dtype) : 0;
        ck_assert_msg(code <= LAST_CORE_OP ? !(op->dtypes & ~whole) : whole != 0,
                      "%s has all three only in the types %#llx", op->name,
                      (unsigned long long)whole);
    }
}
END_TEST

/* The log is from NVIDIA's driver 580. */
START_TEST(a_log_that_ignores_line_marks_gets_the_users_lines)
{
    write_kernel("copy", COPY, "");
    write_text("k.cl", "// one\n#include \"part.h\"\nint b = second_mistake;\n");
    write_text("part.h", "\n\n\n\nint a = first_mistake;\n");
    struct text log;
    print_build_log(text_open(&log),
                    "<kernel>:8:9: error: use of undeclared identifier 'first_mistake'\n"
                    "cl_kernel.h:7116:24: note\n<kernel>:11:9: error\n",
                    read_kernel()->source);
    ck_assert_str_eq(text_close(&log),
                     "part.h:5:9: error: use of undeclared identifier 'first_mistake'\n"
                     "cl_kernel.h:7116:24: note\nk.cl:3:9: error\n");
    free(log.chars);
}
END_TEST

START_TEST(a_source_that_is_no_text_or_has_no_end_is_refused)
{
    write_kernel("copy", COPY, "");
    write_bytes("k.cl", "\xff\xfei\0n\0t\0", 8);
    refused(LIST, "k.cl is not plain text");
    shell(0, "yes | head -c 5000000 >k.cl");
    refused(LIST, "may have 4194304 bytes");
    shell(0, "for i in $(seq 30); do printf '#include \"%s\"\\n' $((i+1)) $((i+1)) >$i; done; cp 1 "
             "k.cl");
    refused(LIST, "may include files 1024 times");
}
END_TEST

START_TEST(options_and_strides_have_the_values_of_the_case)
{
    write_kernel(
        "less",
        "entry: less; args: [a, b, y]; global: [1]; options:;   - ${op} ${a.ctype} ${b.scale}"
        ";   - ${a.stride[-3]},${a.stride[-2]},${a.stride[-1]} "
        "${b.stride[-3]},${b.stride[0]},${b.stride[1]} ${b.shape[-3]}",
        "");
    struct test_case c;
    struct kernel_call call;
    struct problem problem;
    ck_assert_msg(
        case_from_typed_line("less dtype=qs16 a.shape=4x1x7 b.shape=3x7 b.scale=0.75 kernel=k.yaml",
                             0, &c, &problem) &&
            kernel_call_make(&c, &call, &problem),
        "%s", problem.text);
    ck_assert_str_eq(call.options, "less short 0x1.8p-1 7,0,1 0,7,1 1 ");
    kernel_call_free(&call);
    case_free(&c);
}
END_TEST

SUITE("block", a_mistake_in_the_block_is_named_with_its_line,
      an_expression_that_fails_on_a_case_names_that_case, a_where_that_leaves_no_case_is_an_error,
      shipped_cases_are_lent_only_of_the_kinds_that_are_asked_for,
      the_suite_is_precommit_unless_another_is_asked_for, own_sweeps_and_lines_need_not_ask,
      a_path_with_odd_bytes_survives_its_line,
      includes_are_put_in_place_with_their_own_line_numbers,
      include_folders_are_relative_to_the_dataset, every_operator_lends_odd_tiny_and_round_sizes,
      a_log_that_ignores_line_marks_gets_the_users_lines,
      a_source_that_is_no_text_or_has_no_end_is_refused,
      options_and_strides_have_the_values_of_the_case)
