/* Input past each limit in docs/limits.md is refused, with a message that names the limit. */
#include <stdlib.h>
#include <sys/stat.h>

#include "tests/command/subprocess.h"
#include "validation/support/memory.h"

#define COPY "format: 1\nop: copy\n"
#define KERNEL(keys) COPY "kernel: {source: k.cl, entry: k, global: 1, " keys
#define OWN(keys) \
    "format: 1\nop: mine\nkernel: {source: k.cl}\nreference: {source: k.cl, entry: f, " keys
#define KNOWN "format: 1\nknown:\n- reason: r\n  "
#define LIST "validate --list "
#define WITH_BASELINE "validate --device reference " GOOD " --baseline "

/* A # in the piece is its number. */
static void write_many(const char *name, const char *start, int count, const char *piece,
                       const char *end)
{
    FILE *file = must(fopen(name, "w"));
    fputs(start, file);
    for (int i = 0; i < count; i++)
        for (const char *at = piece; *at; at++)
            *at == '#' ? fprintf(file, "%d", i) : putc_unlocked(*at, file);
    fputs(end, file);
    ck_assert_int_eq(fclose(file), 0);
}

static void dataset_refused(const char *start, int count, const char *piece, const char *end,
                            const char *reason)
{
    write_text("k.cl", "");
    write_many("a", start, count, piece, end);
    refused(LIST "a", reason);
}

static void sweep_refused(const char *keys, const char *reason)
{
    dataset_refused(COPY "sweeps: {", 1, keys, "}", reason);
}

/* Files 0 to `last`, each of which names the next between these. */
static void write_chain(int last, const char *before, const char *after)
{
    for (int i = 0; i <= last; i++) {
        char *name = formatted("%d", i), *text = formatted("%s%d%s", before, i + 1, after);
        write_text(name, text);
        free(name);
        free(text);
    }
}

START_TEST(yaml_is_bounded_with_its_aliases_expanded)
{
    dataset_refused(COPY, 4 << 20, "\n", "", "a: larger than the limit of 4 MiB");
    dataset_refused("", 33, "[", "", "a:1: nested more than 32 deep");
    dataset_refused("- &a [0,0,0,0,0,0,0,0,0]\n- [", 100000, "*a,", "]",
                    "a:2: more than 1000000 nodes");
    dataset_refused("- &a ", 1 << 20, "x", "\n- &b [*a, *a, *a, *a]\n- [*b, *b, *b]",
                    "a:3: more than 16 MiB of text");
    dataset_refused("", 2, "%TAG !a#! b\n", "---\n" COPY, "a: tags are not supported");
}
END_TEST

START_TEST(includes_and_sets_are_bounded)
{
    write_chain(64, "format: 1\ninclude: ", "");
    refused(LIST "0", "63:2: a dataset may be made of at most 64 files");
    write_many("b", "sets: {a: 1}", 3 << 20, "\n", "");
    dataset_refused(COPY "include: [", 65, "b,", "]", "a:3: a dataset may be made of at most 64");
    dataset_refused(COPY "include: b", 1 << 20, "\n", "", "may have 4 MiB and 1000000 nodes");
#define HALF_OF_THE_NODES "sets:\n a: &a [0,0,0,0,0,0,0,0,0]\n b: [", 50000, "*a,"
    write_many("b", HALF_OF_THE_NODES, "]");
    dataset_refused(COPY HALF_OF_THE_NODES, "]\ninclude: b", "may have 4 MiB and 1000000 nodes");

    struct text sets;
    fputs(COPY "sets:\n", text_open(&sets));
    for (int i = 0; i <= 32; i++)
        fprintf(sets.stream, " s%d: $s%d\n", i, i + 1);
    dataset_refused(text_close(&sets), 0, "", " s33: 1", "sets are nested more than 32 deep");
    free(sets.chars);
    dataset_refused(COPY "sets:\n a: ", 1 << 20, "x",
                    "\n b: [$a, $a, $a, $a, $a, $a, $a, $a]\n c: [$b, $b, $b, $b, $b, $b, $b]",
                    "larger than 64 MiB");
}
END_TEST

START_TEST(cases_are_counted_before_any_is_made)
{
    sweep_refused("shape: 1..1000001", "1000001 cases, but the limit is 1000000");
    sweep_refused("shape: 1..1000001, sample: 1, where: 1", "`where` filters at most 1000000");
    sweep_refused("shape: 1, sample: 1000001", "from 1 to 1000000");
    sweep_refused("shape: 1..4000000000x1..4000000000, sample: 1", "at most 2^62");
    dataset_refused(COPY "sweeps:\n", 11, "- {shape: 1..1000000, sample: 1, where: 1}\n", "",
                    "a:14: this sweep takes the run past its limit of 10000000 cases");
}
END_TEST

/* Case by case, the first to be too large would be 916260x300000. */
START_TEST(a_large_run_tries_the_ends_of_its_ranges_first)
{
    sweep_refused("shape: 1..1000000x300000", "at most 2^40 bytes");
    assert_contains(err, "shape=1000000x300000 ");
    sweep_refused("dtype: [f32, f23, f16], shape: 1..100000, where: x.size != 5 || 1 / 0", "f23");

    write_text("a", COPY "sweeps:\n- {shape: 1..21000x13744001, where: x.size < 30000000}\n"
                         "- {shape: 1..21000x13744001, sample: 1}");
    twinop(0, LIST "a");
}
END_TEST

START_TEST(an_expression_is_bounded)
{
#define WHERE COPY "sweeps: {shape: 1, where: \""
    dataset_refused(WHERE, 257, "(", "\"}", "more than 256 deep");
    dataset_refused(WHERE, 4096, " ", "1\"}", "an expression may have 4096 bytes");
    dataset_refused(WHERE "'", 32, "a", "'\"}", "at most 31 bytes");
}
END_TEST

START_TEST(a_case_is_bounded)
{
    refused(LIST "--case 'copy dtype=u8 shape=1099511627777'", "at most 2^40 bytes");
    refused(LIST "--case 'copy shape=1x1x1x1x1x1x1x1x1'", "0 to 8");
    dataset_refused(COPY "sweeps: {refuse: invalid, shape: 1", 16, "x1", "}", "too many axes");
    dataset_refused(COPY "sweeps: {op: pad, shape: 1, pads: '0", 16, ",0", "'}", "over 16 numbers");
    write_many("a", KNOWN "case: copy", 1 << 20, " ", "shape=1");
    refused(WITH_BASELINE "a", "a case line may have 1048576 bytes");
}
END_TEST

START_TEST(a_kernel_is_bounded)
{
    dataset_refused(KERNEL("args: ["), 129, "x,", "]}", "a launch may have 128 arguments");
    dataset_refused(KERNEL("scratch: {"), 9, "s#: 1,", "}}", "may have 8 scratch buffers");
    dataset_refused(COPY "kernel: {launches: [", 9, "{},", "]}", "a kernel has 1 to 8 launches");
    dataset_refused("format: 1\nop: shift\nkernel: {entry: k, global: 1, args: [x, y], by: [", 1025,
                    "#, ", "]}", "it may list 1024 values");
    dataset_refused(OWN("attributes: {"), 33, "a#: 1, ", "}}", "may have 32 attributes");
    dataset_refused(OWN("inputs: ["), 9, "a#, ", "]}", "an operator has 1 to 8 inputs");
    dataset_refused(OWN("outputs: ["), 5, "a#, ", "]}", "an operator has 1 to 4 outputs");
    dataset_refused(OWN("inputs: "), 32, "a", "}", "may have 31 letters");

    write_text("a", KERNEL("args: [x, y]}"));
    write_many("k.cl", "", (4 << 20) + 1, "\n", "");
    refused(LIST "a", "may have 4194304 bytes");
    write_text("k.cl", "#include \"0\"");
    write_chain(1024, "#include \"", "\"");
    refused(LIST "a", "a kernel may include files 1024 times");
}
END_TEST

START_TEST(a_baseline_is_bounded)
{
    write_many("a", KNOWN "pattern: [", 1001, "copy,", "]");
    refused(WITH_BASELINE "a", "may have 1000 patterns");
    write_many("a", KNOWN "pattern: copy", 64, " a#=1", "");
    refused(WITH_BASELINE "a", "a pattern may have 64 words");
    write_many("a", KNOWN "pattern: copy", 4096, "*", "");
    refused(WITH_BASELINE "a", "a pattern may have 4096 bytes");
}
END_TEST

START_TEST(arrays_and_reports_are_bounded)
{
    static const char vast[] =
        "\x93NUMPY\1\0\x3e\0{'descr':'|u1','fortran_order':False,'shape':(1099511627777,)}";
    write_bytes("x", vast, sizeof vast - 1);
    refused(LIST "--case 'copy x.values=@x'", "the limit is 1099511627776 bytes");
    write_bytes("x", "\x93NUMPY\2\0\1\0\x10\0", 12);
    refused(LIST "--case 'copy x.values=@x'", "claims 1048577 bytes; the limit is 1048576");
    refused("report /dev/zero", "a record may have 16777216 bytes");
}
END_TEST

START_TEST(what_is_no_file_is_refused_and_a_slow_pipe_is_read)
{
    refused(LIST "/dev/zero", "larger than the limit of 4 MiB");
    refused(LIST "--case 'copy x.values=@/dev/zero'", "not an .npy file");
    refused(WITH_BASELINE ".", "Is a directory");

    static const char reason[] = "pipe: it is a pipe that nothing writes to";
    ck_assert_int_eq(mkfifo("pipe", S_IRWXU), 0);
    refused(LIST "pipe", reason);
    refused("report pipe", reason);
    refused(LIST "--case 'copy x.values=@pipe'", reason);
    write_text("a", COPY "sweeps: {shape: 7}");
    shell(0, "{ sleep 1; cat a; } | \"$TWINOP\" " LIST "/dev/stdin");
    assert_contains(out, "shape=7");
}
END_TEST

SUITE("limits", yaml_is_bounded_with_its_aliases_expanded, includes_and_sets_are_bounded,
      cases_are_counted_before_any_is_made, a_large_run_tries_the_ends_of_its_ranges_first,
      an_expression_is_bounded, a_case_is_bounded, a_kernel_is_bounded, a_baseline_is_bounded,
      arrays_and_reports_are_bounded, what_is_no_file_is_refused_and_a_slow_pipe_is_read)
