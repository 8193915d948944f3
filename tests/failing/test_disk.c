/* All that the command writes, on a disk that is full. */
#include <stdlib.h>

#include "tests/failing/commands.h"
#include "validation/support/memory.h"

#define TWO_CASES "validate --case 'copy dtype=u8 shape=9' " UNWRITTEN ON_MOCK

static void sweep_disk(const struct errand *errand)
{
    sweep_errand(errand, DISK, 3);
    sweep_file_sizes(errand);
}

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && !strcmp(strchr(text, 0) - strlen(end), end);
}

/* A report gives way to its run's, and then holds whole records or a whole document, or nothing. */
static void check_report(const struct errand *errand, int status)
{
    const char *path = *errand->outputs, *text = text_of(path);
    if (!*text) {
        expect(status == 2);
    } else if (ends_with(path, ".jsonl")) {
        expect(status == 2 || strstr(text, "\"summary\""));
        records_of(path);
    } else if (ends_with(path, ".tap")) {
        expect(ends_with(text, "\n") && (status == 2 || strstr(text, "not ok 2")));
    } else {
        expect(ends_with(text, ends_with(path, ".xml") ? "</testsuites>\n" : "</html>\n"));
        expect(status == 2 || strstr(text, "abs dtype=s8"));
    }
    expect(!said("repro --device")); /* with no case, which was in a temporary file */
}

START_TEST(a_report_never_ends_in_half_a_record_or_half_a_document)
{
    static const char *const names[] = {"r.jsonl", "r.tap", "r.xml", "r.html"};
    for (int i = 0; i < COUNT(names); i++) {
        char *arguments = formatted(TWO_CASES "--report %s", names[i]);
        sweep_disk(&(struct errand){arguments, 1, .outputs = {names[i]}, .check = check_report});
        free(arguments);
    }
}
END_TEST

START_TEST(a_run_that_the_disk_cut_short_can_be_resumed)
{
    write_text("d.yaml",
               "format: 1\nsweeps: [{op: copy, x.values: 1, y.expect: 1, seed: 1..40}]\n");
    shell(2, "ulimit -f 2; exec \"$TWINOP\" validate d.yaml --device reference --report r.jsonl");
    assert_contains(err, "cannot write r.jsonl: File too large");
    twinop(0, "validate --resume r.jsonl");
    ck_assert_uint_eq(json_array_size(records_of("r.jsonl")), 1 + 40 + 1);
}
END_TEST

START_TEST(a_baseline_is_whole_or_as_it_was)
{
    shell(1, "LD_PRELOAD=${TWINOP_FAILING:?} exec \"$TWINOP\" " TWO_CASES "--report run.jsonl");
    const struct errand errand = {"report run.jsonl --write-baseline known.yaml", 1,
                                  .outputs = {"known.yaml"}, .check = check_whole_or_old};
    sweep_errand(&errand, DISK, 3);
}
END_TEST

START_TEST(the_results_of_eval_are_whole_or_as_they_were)
{
    write_array("x.npy");
    const struct errand errand = {"eval split --in x.npy --out a.npy --out b.npy split=2,3 "
                                  "--device reference",
                                  0, .outputs = {"a.npy", "b.npy"}, .check = check_whole_or_old};
    sweep_disk(&errand);
}
END_TEST

START_TEST(a_reproducer_is_whole_or_as_it_was)
{
    const struct errand errand = {"repro 'copy dtype=u8 shape=9' -o ." ON_MOCK, 0,
                                  .outputs = {"repro.c"}, .check = check_whole_or_old};
    sweep_disk(&errand);
}
END_TEST

static void check_both_or_neither(const struct errand *errand, int status)
{
    check_whole_or_old(errand, status);
    expect(is_old("copy.cl") == is_old("copy.yaml"));
}

START_TEST(a_starter_is_whole_or_not_there)
{
    sweep_disk(&(struct errand){"new copy", 0, .outputs = {"copy.cl", "copy.yaml"}, .fresh = true,
                                .check = check_both_or_neither});
}
END_TEST

START_TEST(every_verb_tells_of_a_full_standard_output)
{
    static const char *const verbs[] = {"--version",
                                        "--help",
                                        "devices",
                                        "devices --json",
                                        "ops --json",
                                        "validate --list --suite smoke",
                                        "validate --device reference " GOOD,
                                        "validate --device reference " WRONG,
                                        "bench --case 'copy dtype=u8 shape=9'" ON_MOCK,
                                        "report run.jsonl",
                                        "shrink 'abs dtype=s8 shape=2'" ON_MOCK,
                                        "repro 'copy dtype=u8 shape=9' -o ." ON_MOCK,
                                        "new copy"};
    twinop(1, "validate --device reference --report run.jsonl " WRONG);
    for (int i = 0; i < COUNT(verbs); i++) {
        char *script =
            formatted("LD_PRELOAD=${TWINOP_FAILING:?} exec \"$TWINOP\" %s >/dev/full", verbs[i]);
        shell(2, script);
        assert_contains(err, "cannot write the standard output: No space left");
        free(script);
    }
}
END_TEST

/* On the real driver, which would crash on half a binary. */
START_TEST(commands_that_share_a_cold_cache_all_get_right_results)
{
    write_array("x.npy");
    shell(0, "export TWINOP_CACHE_DIR=cache; for i in 1 2 3 4; do "
             "\"$TWINOP\" eval copy --in x.npy --out y$i.npy & done; wait; "
             "\"$TWINOP\" eval copy --in x.npy --out y5.npy; "
             "for i in 1 2 3 4 5; do cmp x.npy y$i.npy || exit; done; ls cache | cut -c 17-");
    ck_assert_str_eq(out, ".bin\n");
}
END_TEST

SUITE("full disk", a_report_never_ends_in_half_a_record_or_half_a_document,
      a_run_that_the_disk_cut_short_can_be_resumed, a_baseline_is_whole_or_as_it_was,
      the_results_of_eval_are_whole_or_as_they_were, a_reproducer_is_whole_or_as_it_was,
      a_starter_is_whole_or_not_there, every_verb_tells_of_a_full_standard_output,
      commands_that_share_a_cold_cache_all_get_right_results)
