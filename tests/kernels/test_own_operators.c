/* Operators that twinop lacks, with a reference in the user's own C. */
#include <stdlib.h>

#include "tests/kernels/kernels.h"
#include "validation/support/memory.h"

#define RUN "validate k.yaml --report r.jsonl --shrink-time 60"
#define SCALED "entry: scaled; args: [x, y, {float: beta}]; global: [x.size]"
#define EXACT "tolerance: {ulp: 0}\n"
#define TIMES "reference: {source: ref.c, each: times, attributes: {beta: 0.3}}\n"

static void write_references(void)
{
    write_text("ref.c",
               "#include <twinop/reference.h>\n"
               "double times(double x, double beta) { return x * beta; }\n"
               "float narrow(float x, float beta) { return x * beta; }\n"
               "double dies(double x, double beta) { __builtin_trap(); }\n"
               "void lazy(const tw_reference_call *call) {}\n"
               "void dot(const tw_reference_call *call) {\n"
               "    const tw_reference_tensor *x = call->inputs[0], *w = call->inputs[1];\n"
               "    double *y = call->outputs[0]->data;\n"
               "    for (int64_t i = 0; i < x->size; i++)\n"
               "        y[i / w->size] = (i % w->size ? y[i / w->size] : 0) + x->data[i] * "
               "w->data[i % w->size];\n"
               "}\n");
}

START_TEST(a_function_of_one_element_judges_a_kernel_on_lent_cases)
{
    write_references();
    write_kernel("scale", SCALED, EXACT TIMES);
    twinop(0, RUN " --op 'sc*' --report r.html");
    ck_assert_int_gt(count_status("r.jsonl", "pass"), 100);
    twinop(0, "validate --case 'scale beta=2.5 x.values=2,-4 y.expect=5,-10 kernel=k.yaml'");
    twinop(1, "validate --case 'scale x.values=2 y.expect=5 kernel=k.yaml'");
    twinop(0, "bench k.yaml --case 'scale shape=64'");
}
END_TEST

START_TEST(a_wrong_kernel_fails_and_is_shrunk_and_reproduced)
{
    write_references();
    write_kernel(
        "scale",
        "entry: scaled; args: [x, y, {float: \"x.size > 6 ? 0.30001 : beta\"}]; global: [x.size]",
        "tolerance: {ulp: 4}\n" TIMES "sweeps: [{shape: [3, 5x9]}]");
    twinop(1, RUN);
    assert_contains(out, "least case: scale dtype=f32 x.values=");
    assert_contains(out, " of 7 elements");
    twinop(1, "report r.jsonl --write-baseline known.yaml");
    twinop(0, RUN " --baseline known.yaml");
    assert_reproducer("scale shape=7 kernel=k.yaml", 1);
    assert_reproducer("scale shape=6 kernel=k.yaml", 0);
}
END_TEST

#define DOT(used)                                                 \
    "entry: dot_rows; args: [x, w, y, {int: w.size}, {int: " used \
    "}]; global: [y.size]; where: (x.fill == 'uniform' || x.fill == 'values') && w.size < 300"
#define DOT_REFERENCE                                                                        \
    "tolerance: {atol: 1e-3}\nreference:\n  source: ref.c\n  entry: dot\n  inputs: [x, w]\n" \
    "  shapes: {w: [\"x.shape[-1]\"], y: [x.size / w.size]}\n"

START_TEST(a_function_of_whole_tensors_gets_the_shapes_that_the_block_derives)
{
    write_references();
    write_kernel("dot", DOT("w.size"), DOT_REFERENCE);
    twinop(0, RUN);
    ck_assert_int_gt(count_status("r.jsonl", "pass"), 50);
    twinop(
        0,
        "validate k.yaml --case 'dot x.shape=2x2 x.values=1,2,3,4 w.values=10,1 y.expect=12,34'");
    refused("validate k.yaml --case 'dot x.shape=2x2 w.shape=3'",
            "w.shape is not the one that follows");
    write_kernel("dot", DOT("w.size / 2 * 2"), DOT_REFERENCE);
    twinop(1, RUN " --suite smoke");
    assert_contains(out, "least case: dot dtype=f32 x.values=1 w.values=1 ");
}
END_TEST

START_TEST(it_is_lent_the_kinds_of_case_that_it_asks_for)
{
    write_references();
    write_kernel(
        "add",
        "entry: add; args: [p, q, y]; global: [1]; broadcast: true; inplace: true; k: [3, 7]",
        EXACT "reference: {source: ref.c, each: add, inputs: [p, q], attributes: {k: 2}}");
    shell(0, "\"$TWINOP\" validate k.yaml --list >lines");
    static const char *const words[] = {"p.shape=5x37 q.shape=5x1 ", "inplace=p", "inplace=q",
                                        "k=3", "k=7"};
    for (int i = 0; i < COUNT(words); i++)
        assert_contains(text_of("lines"), words[i]);
}
END_TEST

START_TEST(an_exact_kernel_of_s64_passes)
{
    write_text("ref.c", "double same(double x) { return x; }\n");
    write_kernel("same", COPY "; dtype: s64", EXACT "reference: {source: ref.c, each: same}");
    write_text("k.cl", "__kernel void copy(__global const long *x, __global long *y) { "
                       "y[get_global_id(0)] = x[get_global_id(0)]; }");
    twinop(0, RUN " --suite smoke");
}
END_TEST

START_TEST(it_takes_the_place_of_our_operator_of_the_same_name)
{
    write_references();
    write_kernel("copy", SCALED, EXACT TIMES "sweeps: [{shape: 5, beta: [2, 0.1]}]");
    twinop(0, RUN " --case 'copy shape=2' --report r.html");
    ck_assert_int_eq(count_status("r.jsonl", "pass"), 3);
    twinop(0, "validate --case 'copy beta=7 shape=3 kernel=k.yaml' --case 'copy shape=3'");
}
END_TEST

START_TEST(a_mistake_in_the_block_or_the_function_is_named)
{
    static const char *const rows[][2] = {
        {TIMES, "your own reference needs a tolerance for y"},
        {EXACT "reference: {source: ref.c, attributes: {beta: 1.0}}", "either \"each\""},
        {EXACT "reference: {source: ref.c, each: times, attributes: {shape: 1}}",
         "the name \"shape\" is taken"},
        {EXACT "reference: {source: ref.c, each: times, inputs: [x, x]}",
         "the name \"x\" is taken"},
        {EXACT "reference: {source: ref.c, each: times, attributes: {beta: much}}",
         "\"much\" is not a number"},
        {EXACT "reference: {source: ref.c, entry: dot, shapes: {z: [1]}}", "unknown key \"z\""},
        {EXACT "reference: {source: gone.c, each: times}", "gone.c: No such file"},
        {EXACT "reference: {source: ref.c, each: tims, attributes: {beta: 1.0}}",
         "tims must be like"},
        {EXACT "reference: {source: ref.c, each: times, attributes: {beta: 1.0, more: 2}}",
         "too many arguments"},
        {EXACT "reference: {source: ref.c, entry: times, attributes: {beta: 1.0}}",
         "void f(const tw_reference_call"},
        {EXACT "reference: {source: ref.c, each: narrow, attributes: {beta: 1.0}}",
         "works in double"},
        {EXACT "reference: {source: bad.c, each: times, attributes: {beta: 1.0}}", "bad.c:2:"},
        {EXACT TIMES "sweeps: [{shape: 3, dtype: qu8}]", "takes no quantized type"}};
    write_references();
    write_text("bad.c", "\nint wrong = ;\n");
    for (int i = 0; i < COUNT(rows); i++) {
        write_kernel("scale", SCALED, rows[i][0]);
        refused(RUN, rows[i][1]);
    }
    write_kernel("scale", SCALED, EXACT TIMES);
    shell(2, "CC=no-such-compiler \"$TWINOP\" " RUN);
    assert_contains(err, "needs a C compiler");
}
END_TEST

START_TEST(a_reference_that_gives_no_result_passes_nothing)
{
    write_references();
    write_kernel("scale", SCALED,
                 EXACT "reference: {source: ref.c, entry: lazy, attributes: {beta: 1.0}}\nsweeps: "
                       "[{x.values: nan}]");
    twinop(1, RUN);
    assert_contains(out, "your reference does not write every element of y");
    write_kernel(
        "scale", SCALED,
        EXACT
        "reference: {source: ref.c, each: dies, attributes: {beta: 1.0}}\nsweeps: [{shape: 1}]");
    refused(RUN, "while computing your reference");
    refused("repro 'scale shape=1 kernel=k.yaml' -o alone", "while computing your reference");
    write_text("ref.c", "double dies(double x, double beta) { for (volatile int i;; i = 0); }\n");
    refused(RUN " --timeout 1", "no answer for 1 s while computing your reference");
}
END_TEST

SUITE("own operators", a_function_of_one_element_judges_a_kernel_on_lent_cases,
      a_wrong_kernel_fails_and_is_shrunk_and_reproduced,
      a_function_of_whole_tensors_gets_the_shapes_that_the_block_derives,
      it_is_lent_the_kinds_of_case_that_it_asks_for, an_exact_kernel_of_s64_passes,
      it_takes_the_place_of_our_operator_of_the_same_name,
      a_mistake_in_the_block_or_the_function_is_named,
      a_reference_that_gives_no_result_passes_nothing)
