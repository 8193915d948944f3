/* Which cases a run takes, as --list shows them. */
#include <stdlib.h>

#include "tests/command/subprocess.h"
#include "validation/support/memory.h"
#include "validation/support/npy.h"

#define DATASET(sweeps) "format: 1\nop: copy\nsweeps:\n" sweeps
#define COPY(shape) "copy dtype=f32 shape=" #shape " seed=0 gen=1\n"

static void lists(const char *arguments, const char *lines)
{
    char *all = formatted("validate --list %s", arguments);
    twinop(0, all);
    ck_assert_str_eq(out, lines);
    ck_assert_str_eq(err, "");
    free(all);
}

START_TEST(datasets_come_in_order_and_then_lines)
{
    write_text("a.yaml", DATASET("- shape: [1, 2]"));
    write_text("-b.yaml", DATASET("- shape: 3"));
    lists("--case 'copy shape=4' a.yaml -- -b.yaml", COPY(1) COPY(2) COPY(3) COPY(4));
}
END_TEST

START_TEST(a_named_file_runs_whole_unless_a_suite_is_given)
{
    write_text("a.yaml", DATASET("- {shape: 1, suite: nightly}\n"
                                 "- {shape: 2}\n"
                                 "- {shape: 3, suite: SMOKE}"));
    lists("a.yaml", COPY(1) COPY(2) COPY(3));
    lists("a.yaml --suite nightly", COPY(1) COPY(2) COPY(3));
    lists("a.yaml --suite precommit", COPY(2) COPY(3));
    lists("a.yaml --suite=smoke", COPY(3));
}
END_TEST

START_TEST(op_takes_globs)
{
    write_text("a.yaml", DATASET("- {op: [less, copy, less_or_equal, equal], shape: 1}"));
    lists("a.yaml --op less", "less dtype=f32 shape=1 seed=0 gen=1\n");
    lists("a.yaml --op 'l*_equal' --op c?py",
          COPY(1) "less_or_equal dtype=f32 shape=1 seed=0 gen=1\n");
}
END_TEST

START_TEST(op_does_not_change_a_sample)
{
    write_text("a.yaml",
               DATASET("- {op: [less, copy], shape: 1..99, sample: 20}\n"
                       "- {op: [less, equal], shape: 1..99, sample: 20, where: a.size % 2}"));
    shell(0, "\"$TWINOP\" validate --list a.yaml | grep '^less ' >some");
    lists("a.yaml --op less", text_of("some"));
}
END_TEST

START_TEST(seed_serves_samples_and_cases_with_none)
{
    write_text("a.yaml", DATASET("- {shape: 1, seed: [~, 0]}"));
    lists("a.yaml --seed 9", "copy dtype=f32 shape=1 seed=9 gen=1\n" COPY(1));
    write_text("a.yaml", DATASET("- {shape: 1..1000, seed: 0, sample: 5}"));
    twinop(0, "validate --list a.yaml --seed 1 >one");
    lists("a.yaml --seed 1", text_of("one"));
    twinop(0, "validate --list a.yaml --seed 2");
    ck_assert_str_ne(out, text_of("one"));
}
END_TEST

START_TEST(shards_count_from_1_and_share_out_what_is_left_after_filters)
{
    write_text("a.yaml", DATASET("- {shape: 1..6, where: x.size != 2}"));
    lists("a.yaml --shard 1/2", COPY(1) COPY(4) COPY(6));
    lists("a.yaml --shard 2/2", COPY(3) COPY(5));
    refused("validate a.yaml --shard 0/2", "--shard: \"0/2\" is not I/N");
    refused("validate a.yaml --shard 3/2", "--shard: \"3/2\" is not I/N");
    refused("validate a.yaml --shard 2", "--shard: \"2\" is not I/N");
    refused("validate a.yaml --shard 6/6", "--shard 6/6 is empty");
}
END_TEST

START_TEST(a_directory_gives_its_datasets_by_name)
{
    shell(0, "mkdir d d/deeper");
    refused("validate d", "d holds no .yaml dataset");
    write_text("d/b.yml", DATASET("- shape: 2"));
    write_text("d/a.yaml", DATASET("- shape: 1"));
    write_text("d/deeper/c.yaml", DATASET("- shape: 3"));
    write_text("d/sets.yaml", "format: 1\nsets: {small: 1}");
    write_text("d/._a.yaml", "[");
    write_text("d/notes.txt", "[");
    lists("d/", COPY(1) COPY(2));
}
END_TEST

START_TEST(a_file_of_values_is_found_beside_its_dataset)
{
    shell(0, "mkdir 'my data'");
    const tw_desc desc = tw_desc_dense(TW_U8, 1, (int64_t[]){1});
    FILE *file = must(fopen("my data/x.npy", "wb"));
    ck_assert(npy_write(file, &desc, "\7") && !fclose(file));
    write_text("my data/a.yaml", DATASET("- {x.values: '@x.npy', y.expect: 7}"));
    lists("'my data'", "copy dtype=u8 x.values=@my%20data/x.npy y.expect=7 seed=0 gen=1\n");
    twinop(0, "validate --device reference --case \"$(\"$TWINOP\" validate --list 'my data')\"");
}
END_TEST

START_TEST(a_filter_that_matches_nothing_is_an_error)
{
    write_text("a.yaml", DATASET("- shape: 1"));
    refused("validate a.yaml --op coyp", "--op matches nothing");
    assert_contains(err, "did you mean \"copy\"");
    refused("validate a.yaml --op copy --op 'zz*'", "--op matches nothing");
    refused("validate a.yaml --list --op less", "no case is selected from a.yaml with --op less");
    refused("validate a.yaml --suite smoke", "in the suite smoke");
    write_text("a.yaml", DATASET("- {shape: 1..3, where: x.size > 3}"));
    refused("validate a.yaml", "`where` left out 3");
}
END_TEST

START_TEST(a_bad_case_is_placed_before_any_is_listed)
{
    write_text("a.yaml", DATASET("- shape: 1\n- shape: 1\n  dtype:\n  - u8\n  - u9"));
    refused("validate --list a.yaml", "a.yaml:8: dtype: unknown value \"u9\"");
    write_text("a.yaml", DATASET("- shape: 1\n- {op: less, a.shape: 2, b.shape: [2, 3]}"));
    refused("validate --list a.yaml --shard 1/3",
            "a.yaml:5: less: shapes 2 and 3 do not broadcast");
    assert_contains(err, "in the case: less dtype=f32 a.shape=2 b.shape=3");
    write_text("a.yaml", DATASET("- shape: [1, 0]\n  where: 1 / x.size"));
    refused("validate --list a.yaml", "a.yaml:5: ");
    assert_contains(err, "shape=0");
    write_text("a.yaml", DATASET("- {shape: 1, where: x.dtype}"));
    refused("validate --list a.yaml", "a.yaml:4: where gives text");
    refused("validate --list " GOOD " --case copy", "--case 2 of 2: x has no shape");
}
END_TEST

START_TEST(a_missing_dataset_is_named)
{
    refused("validate a.yaml", "a.yaml: No such file or directory\n");
    refused("validate greater", "an operator follows --op");
    refused("validate 'greater shape=3'", "in quotes, --case");
    refused("validate twinop:nothing.yaml", "no such file is shipped");
}
END_TEST

/* A second of processor time is too little to walk these sweeps or to fill this tensor. */
START_TEST(what_is_past_a_limit_is_refused_at_once)
{
#define MILLION "- {shape: 1..1000, seed: 1..1000}\n"
#define AT_ONCE "ulimit -t 1; exec \"$TWINOP\" validate "
    write_text("a.yaml", DATASET("- {shape: 1..100000x1..100000}"));
    shell(2, AT_ONCE "a.yaml");
    assert_contains(err, "a.yaml:4: ");
    write_text("a.yaml", DATASET(MILLION));
    shell(2, AT_ONCE "$(yes a.yaml | head -n 11)");
    assert_contains(err, "a.yaml:4: this sweep takes the run past its limit of 10000000 cases");
    shell(2, AT_ONCE "--case 'copy shape=1000000x1000000'");
    assert_contains(err, "at most 2^40 bytes");
}
END_TEST

SUITE("selection", datasets_come_in_order_and_then_lines,
      a_named_file_runs_whole_unless_a_suite_is_given, op_takes_globs, op_does_not_change_a_sample,
      seed_serves_samples_and_cases_with_none,
      shards_count_from_1_and_share_out_what_is_left_after_filters,
      a_directory_gives_its_datasets_by_name, a_file_of_values_is_found_beside_its_dataset,
      a_filter_that_matches_nothing_is_an_error, a_bad_case_is_placed_before_any_is_listed,
      a_missing_dataset_is_named, what_is_past_a_limit_is_refused_at_once)
