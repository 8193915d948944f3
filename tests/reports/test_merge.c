/* Splitting a run into shards, and `twinop report` putting it together again. */
#include <stdlib.h>
#include <unistd.h>

#include "tests/reports/samples.h"
#include "validation/support/memory.h"

#define FOUR "pass pass pass pass"
#define MERGED " --report m.jsonl"

static void write_dataset(void)
{
    write_text("a.yaml", "format: 1\nop: copy\nsweeps:\n"
                         "- {x.values: 1, y.expect: [[1], [2]], seed: 1..8}\n"
                         "- {shape: 1..50, sample: 7}\n");
}

START_TEST(shards_are_even_with_no_case_lost_or_doubled)
{
    write_dataset();
    shell(0,
          "set -e; \"$TWINOP\" validate a.yaml --list | sort >all; test $(uniq all | wc -l) = 23\n"
          "for n in 1 2 5 23; do\n"
          "  for i in $(seq $n); do\n"
          "    \"$TWINOP\" validate a.yaml --list --shard $i/$n >of$n.$i\n"
          "    size=$(wc -l <of$n.$i); test $size = $((23 / n)) || test $size = $((23 / n + 1))\n"
          "  done\n"
          "  sort of$n.* | cmp - all\n"
          "done");
}
END_TEST

START_TEST(merged_shards_equal_an_unsharded_run)
{
    write_dataset();
    twinop(1, "validate --device reference a.yaml --report whole.jsonl");
    shell(1, "for i in 1 2 3; do\n"
             "  \"$TWINOP\" validate --device reference a.yaml --shard $i/3 --report $i.jsonl\n"
             "done");
    twinop(1, "report 3.jsonl 1.jsonl 2.jsonl" MERGED);
    assert_contains(out, "8 pass, 8 fail, 7 skip\n");
    twinop(1, "report m.jsonl --report again.jsonl");
    shell(0, "cmp m.jsonl again.jsonl && sed -i 's/\"seconds\":.*//' m.jsonl whole.jsonl && "
             "diff m.jsonl whole.jsonl");
}
END_TEST

START_TEST(shards_may_outnumber_the_open_files_and_be_pipes)
{
    enum { SHARDS = 300 };
    struct text statuses;
    text_open(&statuses);
    for (int i = 0; i < SHARDS; i++)
        fputs("pass ", statuses.stream);
    fputs("fail", statuses.stream);
    text_close(&statuses);
    for (int i = 1; i <= SHARDS; i++) {
        char *path = formatted("%d.shard", i);
        SAMPLE(path, statuses.chars, .shard = i, .shards = SHARDS);
        free(path);
    }
    shell(
        1,
        "mv 7.shard piped; ulimit -n 20; cat piped | \"$TWINOP\" report *.shard /dev/stdin" MERGED);
    assert_contains(out, "301 cases in 450.0 s: 300 pass, 1 fail\n");
    const json_t *records = records_of("m.jsonl");
    for (int i = 0; i <= SHARDS; i++)
        ck_assert_int_eq(integer_field(json_array_get(records, (size_t)i + 1), "index"), i);
    free(statuses.chars);
}
END_TEST

static void assert_refused(const char *inputs, const char *reason)
{
    char *arguments = formatted("report %s --report kept.xml --report new.html", inputs);
    write_text("kept.xml", "old");
    refused(arguments, reason);
    ck_assert_str_eq(text_of("kept.xml"), "old");
    ck_assert_int_ne(access("new.html", F_OK), 0);
    free(arguments);
}

START_TEST(a_missing_doubled_or_cut_off_shard_is_refused)
{
    SAMPLE("1", FOUR " pass", .shard = 1, .shards = 5);
    SAMPLE("4", FOUR " pass", .shard = 4, .shards = 5);
    assert_refused("4 1", "missing shards 2 to 3, 5 of 5");
    assert_refused("4", "missing shards 1 to 3, 5 of 5");
    SAMPLE("1", FOUR, .shard = 1, .shards = 2);
    SAMPLE("2", FOUR, .shard = 2, .shards = 2);
    shell(0, "cp 1 copy; sed '$d' 2 >unsummed; head -c -70 2 >torn; sed 2d 2 >holed; : >empty; "
             "cat 1 2 >both; sed '2s/}/,/' 2 >spoiled");
    assert_refused("1 2 copy", "shard 1/2 is given twice, in 1 and copy");
    assert_refused("1 unsummed", "unsummed is cut off: it has 2 of 2 cases, and no summary");
    assert_refused("1 torn", "it has 1 of 2 cases");
    assert_contains(err, "--resume torn");
    assert_refused("1 holed", "holed:2: case 3 stands where case 1 should");
    assert_refused("1 empty", "empty:1: ");
    assert_refused("1 spoiled", "spoiled:2: ");
    assert_refused("both", "both:5: a second run");
    assert_refused("1 absent", "cannot read absent");
    assert_refused("", "name the .jsonl report");
}
END_TEST

START_TEST(a_shard_of_another_run_is_refused)
{
    static const char *const others[][2] = {
        {"{\"selection\":\"01\"}", "their selection is \"00\" and \"01\""},
        {"{\"judge\":\"standard\"}", "judge"},
        {"{\"seed\":1,\"selection\":\"01\"}", "seed is 0 and 1"},
        {"{\"build_options\":\"-O0\"}", "build_options"},
        {"{\"version\":\"2\"}", "version"},
        {"{\"timed\":true}", "timed"}};
    SAMPLE("1", FOUR, .shard = 1, .shards = 2);
    for (int i = 0; i < COUNT(others); i++) {
        SAMPLE("2", FOUR, .shard = 2, .shards = 2, .run = others[i][0],
               .device = i % 2 ? "A" : "B");
        assert_refused("1 2", others[i][1]);
        assert_contains(err, "1 and 2 are of different runs");
    }
    SAMPLE("2", FOUR, .shard = 2, .shards = 3);
    assert_refused("1 2", "shards 1/2 and 2/3");
}
END_TEST

START_TEST(an_input_is_never_written_over)
{
    SAMPLE("a.jsonl", FOUR);
    shell(0, "cp a.jsonl b.jsonl; ln a.jsonl hard.jsonl; ln -s a.jsonl soft.tap");
    refused("report a.jsonl --report a.jsonl", "a.jsonl is also an input");
    refused("report a.jsonl --report hard.jsonl", "also an input");
    refused("report a.jsonl --report soft.tap", "also an input");
    refused("report a.jsonl --write-baseline ./a.jsonl", "also an input");
    refused("report b.jsonl --against a.jsonl --report a.jsonl", "also an input");
    shell(0, "cmp a.jsonl b.jsonl");
}
END_TEST

START_TEST(no_room_for_the_spool_is_an_error)
{
    SAMPLE("a", FOUR);
    setenv("TMPDIR", "nowhere", 1);
    assert_refused("a", "temporary file in nowhere");
    twinop(2, "validate --device reference " GOOD " --report r.xml");
    assert_xpath("r.xml", "/testsuites/@errors", "malformed");
}
END_TEST

START_TEST(shards_on_unlike_devices_say_so)
{
    SAMPLE("1", "pass fail pass", .shard = 1, .shards = 3);
    SAMPLE("2", "pass fail pass", .shard = 2, .shards = 3, .device = "B");
    SAMPLE("3", "pass fail pass", .shard = 3, .shards = 3);
    twinop(1, "report 1 2 3 --report m.xml" MERGED);
    for (int pass = 0; pass < 2; pass++) {
        assert_contains(out, "2 different devices");
        assert_contains(out, "device: A (P, driver 1.0), shards 1/3 3/3\n");
        assert_contains(out, "  device: B (P, driver 1.0)\n");
        twinop(1, "report m.jsonl");
    }
    ck_assert_str_eq(column_of("m.jsonl", "case", "device"),
                     "A (P, driver 1.0) B (P, driver 1.0) A (P, driver 1.0) ");
    assert_xpath("m.xml", "//property[@name=\"device\"]/@value", "A + B");
    assert_refused("1 2 3 --write-baseline known.yaml", "for one device");
    assert_refused("m.jsonl --write-baseline known.yaml", "for one device");
}
END_TEST

START_TEST(whole_runs_on_several_devices_stand_side_by_side)
{
    SAMPLE("a1", FOUR, .shard = 1, .shards = 2);
    SAMPLE("a2", FOUR, .shard = 2, .shards = 2);
    SAMPLE("b", "fail pass", .device = "B", .run = "{\"selection\":\"01\"}");
    twinop(1, "report a2 b a1 --report m.xml");
    assert_contains(out, "4 pass, 0 fail\n\ndevice: B");
    assert_xpath("m.xml", "//testsuite[@name=\"A (P, driver 1.0).copy\"]/@tests", "3");
    assert_xpath("m.xml", "//testcase[failure]/@classname", "B (P, driver 1.0).copy");
    refused("report a1 a2 b" MERGED, "only .html and .xml");
    refused("report a1 a2 b --report m.tap", "only .html and .xml");
    assert_refused("a1 b", "missing shard 2 of 2");
    shell(0, "cp b later");
    assert_refused("b later", "use --against");
}
END_TEST

START_TEST(an_unfinished_run_can_be_seen_but_never_passes)
{
    SAMPLE("whole", "pass fail pass pass");
    shell(0, "head -n 3 whole >cut");
    twinop(2, "report cut --report m.xml" MERGED);
    assert_contains(out, "FAIL copy");
    assert_contains(err, "--resume cut");
    assert_xpath("m.xml", "//error/@message",
                 "the run did not finish; this report has 2 of its 4 cases");
    ck_assert_str_eq(column_of("m.jsonl", "summary", "total"), "");
    assert_refused("cut --against whole", "cut is cut off");
    assert_refused("whole --against cut", "--against: cut is cut off");
    assert_refused("cut --write-baseline known.yaml", "cut is cut off");
}
END_TEST

START_TEST(the_exit_status_is_the_runs)
{
    SAMPLE("a", "pass xfail xpass skip");
    twinop(0, "report a");
    twinop(1, "report a --no-skips");
    twinop(1, "report a --no-xpass");
    SAMPLE("a", "skip skip");
    twinop(2, "report a");
    SAMPLE("a", "pass a-later-status");
    twinop(1, "report a");
    SAMPLE("1", "pass skip", .shard = 1, .shards = 2);
    SAMPLE("2", "pass skip", .shard = 2, .shards = 2);
    twinop(0, "report 1 2");
    SAMPLE("2", "pass skip", .shard = 2, .shards = 2, .run = "{\"arguments\":[\"--no-skips\"]}");
    twinop(1, "report 1 2");
    SAMPLE("2", "pass xfail", .shard = 2, .shards = 2, .summary = "{\"stopped\":\"it died\"}");
    twinop(1, "report 1 2");
    assert_contains(err, "shard 2/2: it died");
}
END_TEST

#define SHRUNK(symptom, shape, least)                                                           \
    "{\"type\":\"cause\",\"count\":1,\"status\":\"fail\",\"symptom\":\"" symptom "\",\"ops\":"  \
    "[\"copy\"],\"example\":{\"op\":\"copy\",\"case\":\"copy dtype=f32 shape=" shape " seed=0 " \
    "gen=1\"},\"shrunk\":{\"case\":\"copy from " shape "\",\"least\":" least                    \
    "},\"repro\":\"make " shape "\"}\n"

START_TEST(causes_span_the_shards_and_keep_what_was_shrunk)
{
    static const char statuses[] = "fail:wrong fail:wrong pass crash:abort fail:wrong";
    SAMPLE("1", statuses, .shard = 1, .shards = 2, .before_summary = SHRUNK("wrong", "1", "false"));
    SAMPLE("2", statuses, .shard = 2, .shards = 2,
           .before_summary = SHRUNK("other", "4", "true") SHRUNK("wrong", "2", "true"));
    twinop(1, "report 1 2" MERGED);
    assert_contains(out, "CAUSE 1: 3 fail in copy: wrong\n");
    assert_contains(out, "  least case: copy from 2\n");
    ck_assert_str_eq(column_of("m.jsonl", "cause", "count"), "3 1 ");
    ck_assert_str_eq(column_of("m.jsonl", "cause", "repro"), "make 2 - ");
}
END_TEST

START_TEST(a_baseline_is_written_from_the_shards)
{
    SAMPLE("1", "fail:wrong crash:abort pass", .shard = 1, .shards = 2);
    SAMPLE("2", "fail:wrong crash:abort pass", .shard = 2, .shards = 2);
    twinop(1, "report 1 2 --write-baseline known.yaml");
    assert_contains(text_of("known.yaml"), "shape=1 ");
    assert_contains(text_of("known.yaml"), "shape=2 ");
    ck_assert(!strstr(text_of("known.yaml"), "shape=3 "));
}
END_TEST

START_TEST(a_report_of_the_first_release_opens_whole)
{
    twinop(1, "report \"$TWINOP_SAMPLES/released.jsonl\" --report m.xml" MERGED);
    assert_contains(out, "4 cases in 6.9 s: 1 pass, 2 fail, 1 skip\n");
    assert_contains(out, "  first: y[0, 0] = 1.9344813e+17, allowed");
    shell(0, "grep '^{.type.:.case' \"$TWINOP_SAMPLES/released.jsonl\" >cases && "
             "sed -n 2,5p m.jsonl | cmp - cases");
    assert_xpath("m.xml", "/testsuites/@failures", "2");
}
END_TEST

START_TEST(an_editors_or_a_later_releases_additions_change_nothing)
{
    SAMPLE("plain", "pass fail:wrong skip");
    twinop(1, "report plain --report plain.xml --report plain.tap");
    char *console = must(strdup(out));
    SAMPLE("later", "pass fail:wrong skip", .run = "{\"new\":[1],\"cases\":3.0}",
           .each_case = "{\"new\":{}}", .summary = "{\"new\":1}",
           .before_summary = "{\"type\":\"new\",\"status\":\"fail\"}\n{}\n");
    shell(0, "(printf '\\357\\273\\277'; sed 's/$/\\r\\n/' later) | head -c -3 >saved");
    twinop(1, "report saved --report saved.xml --report saved.tap");
    ck_assert_str_eq(out, console);
    shell(0, "cmp plain.xml saved.xml && cmp plain.tap saved.tap");
    free(console);
}
END_TEST

SUITE("merge", shards_are_even_with_no_case_lost_or_doubled, merged_shards_equal_an_unsharded_run,
      shards_may_outnumber_the_open_files_and_be_pipes,
      a_missing_doubled_or_cut_off_shard_is_refused, a_shard_of_another_run_is_refused,
      an_input_is_never_written_over, no_room_for_the_spool_is_an_error,
      shards_on_unlike_devices_say_so, whole_runs_on_several_devices_stand_side_by_side,
      an_unfinished_run_can_be_seen_but_never_passes, the_exit_status_is_the_runs,
      causes_span_the_shards_and_keep_what_was_shrunk, a_baseline_is_written_from_the_shards,
      a_report_of_the_first_release_opens_whole,
      an_editors_or_a_later_releases_additions_change_nothing)
