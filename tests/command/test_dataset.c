#include <stdlib.h>
#include <sys/stat.h>

#include "tests/harness.h"
#include "tests/mutate_bytes.h"
#include "validation/dataset/dataset.h"
#include "validation/support/memory.h"

/* A file whose one sweep is on line 4. */
#define SWEEP(keys) "format: 1\nop: copy\nsweeps:\n- {" keys "}\n"

static struct problem problem;
static struct dataset *dataset;

/* What a visitor saw, and what it is to do. */
static struct tour {
    struct text values; /* those of a case apart by spaces, and cases by semicolons */
    int visits, stop_at, keep_one_in;
    const char *directory; /* this and `lines` are of the last case */
    int lines[8];
} tour;

static enum visit record(void *user, const struct case_text *text)
{
    (void)user;
    FILE *stream = tour.values.stream;
    if (tour.visits++)
        fputc(';', stream);
    if (strcmp(text->op->name, "copy") != 0)
        fprintf(stream, "%s:", text->op->name);
    for (int i = 0; i < text->count && i < COUNT(tour.lines); i++) {
        fprintf(stream, "%s%s", i ? " " : "", text->settings[i].value);
        tour.lines[i] = text->settings[i].line;
    }
    tour.directory = text->directory;
    if (tour.visits == tour.stop_at)
        return VISIT_STOP;
    return tour.keep_one_in && tour.visits % tour.keep_one_in ? VISIT_FILTERED : VISIT_TAKEN;
}

static bool load(const char *path)
{
    dataset_free(dataset);
    problem.text[0] = 0;
    return dataset_read_file(path, &dataset, &problem);
}

static const char *visit_all(uint64_t seed)
{
    free(tour.values.chars);
    text_open(&tour.values);
    tour.visits = 0;
    for (int i = 0; dataset_sweep(dataset, i); i++)
        if (!sweep_each(dataset_sweep(dataset, i), seed, record, NULL))
            break;
    return text_close(&tour.values);
}

static const char *cases_at(const char *path)
{
    ck_assert_msg(load(path), "%s", problem.text);
    return visit_all(0);
}

static const char *cases(const char *yaml)
{
    return cases_at(write_text("d.yaml", yaml));
}

static void refused(const char *yaml, const char *reason)
{
    ck_assert_msg(!load(write_text("d.yaml", yaml)), "accepted in place of: %s", reason);
    assert_contains(problem.text, reason);
}

START_TEST(the_operator_is_outermost_and_the_last_key_fastest)
{
    ck_assert_str_eq(cases(SWEEP("shape: [1, 2], op: [greater, equal], seed: 7, dtype: [u8, s8]")),
                     "greater:1 7 u8;greater:1 7 s8;greater:2 7 u8;greater:2 7 s8;"
                     "equal:1 7 u8;equal:1 7 s8;equal:2 7 u8;equal:2 7 s8");
}
END_TEST

START_TEST(a_sweep_describes_itself)
{
    cases(SWEEP("") "- name: tails\n  suite: nightly\n  where: x.rank > 1\n");
    const struct sweep_info *plain = sweep_describe(dataset_sweep(dataset, 0)),
                            *named = sweep_describe(dataset_sweep(dataset, 1));
    ck_assert(!plain->name[0] && plain->suite == SUITE_PRECOMMIT && !plain->where);
    ck_assert_str_eq(named->file, "d.yaml");
    ck_assert_str_eq(named->name, "tails");
    ck_assert_str_eq(suite_name(named->suite), "nightly");
    ck_assert(named->line == 5 && named->where && named->where_line == 7);
    ck_assert_int_eq(tour.visits, 2);
}
END_TEST

START_TEST(zipped_keys_move_together)
{
    ck_assert_str_eq(cases(SWEEP("zip: {shape: 1..2, dtype: [u8, s8]}, seed: [5, 6]")),
                     "1 u8 5;1 u8 6;2 s8 5;2 s8 6");
    ck_assert_str_eq(cases(SWEEP("zip: [{shape: 1..2, seed: 3..4}, {dtype: [u8, s8]}]")),
                     "1 3 u8;1 3 s8;2 4 u8;2 4 s8");
    refused(SWEEP("zip: {shape: 1..3, seed: [1, 2]}"), "shape has 3 and seed has 2");
    refused(SWEEP("seed: 1,\n   zip: {seed: 2}"), "d.yaml:5: repeated key \"seed\"");
    refused(SWEEP("zip: {op: copy}"), "not in its zip");
}
END_TEST

START_TEST(ranges_are_inclusive)
{
    ck_assert_str_eq(cases(SWEEP("x.zero: [-10..-9, 7, 0..17..8]")), "-10;-9;7;0;8;16");
    ck_assert_str_eq(cases(SWEEP("shape: 0..1x5x9..10")), "0x5x9;0x5x10;1x5x9;1x5x10");
    ck_assert_str_eq(
        cases(SWEEP("seed: -9223372036854775808..9223372036854775807..9223372036854775807")),
        "-9223372036854775808;-1;9223372036854775806");
    ck_assert_str_eq(cases(SWEEP("x.values: '@../a.npy'")), "@../a.npy");
    refused(SWEEP("shape: 3x5..1"), "d.yaml:4: the range 5..1 runs backwards");
    refused(SWEEP("seed: 1..5..0"), "must be above 0");
    refused(SWEEP("x.scale: 0.5..2"), "not a range");
}
END_TEST

START_TEST(a_list_is_a_string_or_an_inner_sequence)
{
    ck_assert_str_eq(cases(SWEEP("x.values: ['0,1', [2, 3], [], 4]")), "0,1;2,3;;4");
    ck_assert_str_eq(cases(SWEEP("shape: [[2, 3..4], []]")), "2x3;2x4;scalar");
    ck_assert_str_eq(cases(SWEEP("x.values: 1, x.scale: [1, 2]")), "1 1;1 2");
    refused(SWEEP("x.values: [0, nan]"), "x.values: \"0,nan\" or x.values: [[0, nan]]");
    refused(SWEEP("x.scale: [1, 2], zip: {x.axis: 0}"), "x.scale: \"1,2\"");
    refused(SWEEP("x.values: [[[1]]]"), "another sequence");
    refused(SWEEP("x.values: [[1..4]]"), "the range 1..4 is a sweep");
}
END_TEST

START_TEST(a_null_leaves_the_key_out)
{
    ck_assert_str_eq(cases(SWEEP("inplace: [~, x, null, '~'], seed: 1")), "1;x 1;1;~ 1");
    refused(SWEEP("dtype: []"), "dtype is an empty sequence");
    refused(SWEEP("") "- dtype:\n", "d.yaml:5: dtype has no value");
}
END_TEST

START_TEST(sets_are_spliced_in)
{
    ck_assert_str_eq(cases(SWEEP("shape: [9, $b]") "sets: {b: [$a, 2x2], a: 1..2}"), "9;1;2;2x2");
    ck_assert_str_eq(cases(SWEEP("x.values: [[$a, 3]]") "sets: {a: [1, 2]}"), "1,2,3");
    refused(SWEEP("shape: $smal") "sets: {small: 1}",
            "unknown set \"smal\" (did you mean \"small\"?)");
    refused(SWEEP("") "sets: {a: [$b], b: [1, $a]}", "a cycle of sets");
}
END_TEST

START_TEST(sets_that_multiply_are_refused)
{
    struct text text;
    fputs("format: 1\nsets:\n  s0: x\n", text_open(&text));
    for (int i = 1; i < 30; i++)
        fprintf(text.stream, "  s%d: [$s%d, $s%d]\n", i, i - 1, i - 1);
    refused(text_close(&text), "larger than 64 MiB");
    free(text.chars);
}
END_TEST

START_TEST(includes_are_relative_and_give_only_their_sets)
{
    ck_assert_int_eq(mkdir("sub", 0700), 0);
    write_text("base.yaml", SWEEP("seed: 9") "sets: {one: 1, two: [$one, 2]}");
    write_text("sub/mid.yaml", "include: ../base.yaml");
    write_text("sub/d.yaml", SWEEP("shape: $two, seed: $one") "include: [mid.yaml, ../base.yaml]\n"
                                                              "sets: {one: 7}");
    ck_assert_str_eq(cases_at("sub/d.yaml"), "1 7;2 7");
    ck_assert_str_eq(tour.directory, "sub");
    /* A line of another file would mislead, so the first is that of $two. */
    ck_assert(tour.lines[0] == 4 && tour.lines[1] == 6);

    write_text("loop.yaml", "include: ./d.yaml");
    refused(SWEEP("") "include: loop.yaml", "loop.yaml:1: a cycle of includes");
    refused(SWEEP("") "include: gone.yaml", "d.yaml:5: gone.yaml: No such file");
}
END_TEST

START_TEST(shipped_sets_can_be_included)
{
    ck_assert_str_eq(cases(SWEEP("dtype: $floats") "include: twinop:sets.yaml"), "f32;f16;bf16");
    refused(SWEEP("") "include: twinop:stes.yaml", "did you mean \"sets.yaml\"");
    ck_assert(dataset_read_shipped("datasets/sets.yaml", &dataset, &problem));
    ck_assert_ptr_null(dataset_sweep(dataset, 0));
}
END_TEST

START_TEST(mistakes_give_the_line_and_the_nearest_word)
{
    refused(SWEEP("dtpye: f32"), "d.yaml:4: unknown key \"dtpye\" (did you mean \"dtype\"?)");
    refused(SWEEP("smaple: 3"), "did you mean \"sample\"");
    refused(SWEEP("suite: nihgtly"), "did you mean \"nightly\"");
    refused(SWEEP("op: graeter"), "d.yaml:4: unknown operator");
    refused(SWEEP("op: [shift, copy], by: 1"), "unknown key \"by\" for copy");
    refused(SWEEP("where: x.rank = 1"), "d.yaml:4: where: a single =");
    refused(SWEEP("sample: 0"), "from 1 to 1000000");
    refused("fromat: 1", "did you mean \"format\"");
    refused("op: copy", "needs \"format: 1\"");
    refused("novelty: 1\nformat: 2", "d.yaml:2: format 2 needs a newer twinop");
    refused("format: 1\nop: copy", "no \"sweeps\"");
    refused("format: 1\nsweeps: [{seed: 1}]", "needs an \"op\"");
    refused("- 1", "must be a map");
}
END_TEST

START_TEST(a_sweep_that_is_too_large_is_refused_with_its_count)
{
    ck_assert(load(write_text("d.yaml", SWEEP("shape: 1..1000x1..1000"))));
    refused(SWEEP("shape: 1..1000x1..1000, seed: [1, 2]"), "d.yaml:4: the sweep has 2000000 cases");
    refused(SWEEP("seed: 0..1000000, sample: 1, where: 1"), "1000001 cases");
    refused(SWEEP("seed: 0..4611686018427387904, sample: 1"), "at most 2^62");
    refused(SWEEP("shape: 1..4294967296x1..4294967296"), "at least 18446744073709551615");
}
END_TEST

/* Stored datasets depend on these very values. */
START_TEST(samples_are_pinned)
{
    ck_assert_str_eq(cases(SWEEP("seed: 0..999, sample: 5")), "22;307;314;162;957");
    ck_assert_str_eq(visit_all(1), "102;250;373;106;623");
    ck_assert_str_eq(cases(SWEEP("seed: 0..999, sample: 5, name: tails")), "760;794;868;204;312");
    ck_assert_str_eq(cases(SWEEP("seed: 0..4611686018427387903, sample: 2")),
                     "2023661793544790147;4285484703230871929");
}
END_TEST

START_TEST(a_sample_repeats_no_case)
{
    for (int count = 1; count <= 70; count++) {
        char *yaml = formatted(SWEEP("seed: 1..%d, sample: 100"), count);
        bool seen[71] = {false};
        for (char *at = (char *)cases(yaml); *at; at += *at == ';') {
            const long value = strtol(at, &at, 10);
            ck_assert(value >= 1 && value <= count && !seen[value]);
            seen[value] = true;
        }
        ck_assert_int_eq(tour.visits, count);
        free(yaml);
    }
}
END_TEST

START_TEST(filtered_cases_do_not_count_and_a_visitor_can_stop)
{
    tour.keep_one_in = 3;
    cases(SWEEP("seed: 1..100, sample: 4"));
    ck_assert_int_eq(tour.visits, 12);
    tour.stop_at = 2;
    ck_assert_str_eq(cases(SWEEP("seed: 1..100") "- seed: 0"), "1;2");
    tour.keep_one_in = tour.stop_at = 0;
}
END_TEST

START_TEST(a_damaged_dataset_gives_cases_or_a_place)
{
    tour.stop_at = 50;
    for (uint64_t seed = 0; seed < 3000; seed++) {
        char yaml[] =
            SWEEP("zip: {shape: &s [1..2x3, [4, 5]], seed: $b}, y.shape: *s, sample: 9,"
                  " x.values: [~, [$a], '1,2'], where: 'x.rank > 1'") "sets: {a: [-1, 7], b: [$a, "
                                                                      "0..0..2]}\n";
        if (load(write_bytes("d.yaml", yaml, mutate_bytes(yaml, strlen(yaml), seed))))
            visit_all(seed);
        else
            assert_contains(problem.text, "d.yaml:");
    }
    tour.stop_at = 0;
}
END_TEST

SUITE("dataset", the_operator_is_outermost_and_the_last_key_fastest, a_sweep_describes_itself,
      zipped_keys_move_together, ranges_are_inclusive, a_list_is_a_string_or_an_inner_sequence,
      a_null_leaves_the_key_out, sets_are_spliced_in, sets_that_multiply_are_refused,
      includes_are_relative_and_give_only_their_sets, shipped_sets_can_be_included,
      mistakes_give_the_line_and_the_nearest_word,
      a_sweep_that_is_too_large_is_refused_with_its_count, samples_are_pinned,
      a_sample_repeats_no_case, filtered_cases_do_not_count_and_a_visitor_can_stop,
      a_damaged_dataset_gives_cases_or_a_place)
