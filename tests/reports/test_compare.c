/* `twinop report --against`. */
#include <stdlib.h>

#include "tests/reports/samples.h"
#include "validation/support/memory.h"

#define COMPARE "report new --against old --report c.jsonl"

START_TEST(each_pair_of_results_is_the_right_change)
{
    static const struct {
        const char *was, *now, *change;
        int status;
    } rows[] = {{"pass", "pass", "", 0},
                {"pass", "xpass", "", 0},
                {"skip", "skip", "", 0},
                {"fail:a", "fail:a", "", 0},
                {"fail:a", "xfail:a", "", 0},
                {"xfail:a", "fail:a", "", 0},
                {"fail", "fail:a", "", 0},
                {"pass", "fail:a", "broke ", 1},
                {"pass", "flaky:a", "broke ", 1},
                {"pass", "xfail:a", "broke ", 1},
                {"xpass", "timeout:a", "broke ", 1},
                {"skip", "error:a", "broke ", 1},
                {"fail:a", "fail:b", "differs ", 0},
                {"xfail:a", "crash:a", "differs ", 0},
                {"crash:a", "pass", "mended ", 0},
                {"xfail:a", "xpass", "mended ", 0},
                {"pass", "skip", "skipped ", 0},
                {"fail:a", "skip", "skipped ", 0},
                {"skip", "pass", "added ", 0},
                {"skip", "xfail:a", "added ", 0}};
    for (int i = 0; i < COUNT(rows); i++) {
        char *was = formatted("pass %s", rows[i].was), *now = formatted("pass %s", rows[i].now);
        SAMPLE("old", was);
        SAMPLE("new", now);
        twinop(rows[i].status, COMPARE);
        ck_assert_msg(!strcmp(column_of("c.jsonl", "change", "change"), rows[i].change),
                      "%s, then %s: %s", was, now, out);
        free(was);
        free(now);
    }
}
END_TEST

START_TEST(a_time_has_changed_only_beyond_the_noise_of_both_runs)
{
    static const struct {
        const char *now, *change;
    } rows[] = {{"{\"seconds\":0.00108,\"spread\":0.01}", "slower "},
                {"{\"seconds\":0.00106,\"spread\":0.01}", ""},
                {"{\"seconds\":0.0013,\"spread\":0.3}", ""},
                {"{}", ""},
                {"{\"seconds\":0.00095}", ""},
                {"{\"seconds\":0.0005}", "faster "}};
    SAMPLE("old", "pass", .each_case = "{\"seconds\":0.001,\"spread\":0.01}");
    for (int i = 0; i < COUNT(rows); i++) {
        SAMPLE("new", "pass", .each_case = rows[i].now);
        twinop(0, COMPARE " --report c.html");
        ck_assert_str_eq(column_of("c.jsonl", "change", "change"), rows[i].change);
    }
    assert_contains(out, "faster (1000.0 us, now 500.0): copy");
    assert_contains(text_of("c.html"), "<td class=bar>0.50<svg");
}
END_TEST

START_TEST(a_new_crash_as_the_driver_unloads_fails_the_comparison)
{
    SAMPLE("old", "pass");
    SAMPLE("new", "pass", .summary = "{\"unloading\": \"SIGSEGV\"}");
    twinop(1, COMPARE);
    assert_contains(err, "outside any case: SIGSEGV");
    twinop(0, "report new --against new");
    twinop(0, "report old --against new");
}
END_TEST

START_TEST(cases_are_matched_by_their_lines)
{
    SAMPLE("old", "fail fail pass");
    SAMPLE("new", "fail pass pass crash", .first = 1, .device = "B");
    twinop(1, COMPARE);
    assert_contains(out, "broke (absent, now crash): copy dtype=f32 shape=5 seed=0 gen=1\n");
    assert_contains(out, "against old: 1 broke, 1 added, 1 dropped\n");
    assert_contains(err, "1 case fails that did not fail in old");
    ck_assert_str_eq(column_of("c.jsonl", "change", "was"), "- - fail ");
    ck_assert_str_eq(column_of("c.jsonl", "change", "now"), "crash pass - ");
    ck_assert_str_eq(column_of("c.jsonl", "change", "op"), "copy copy copy ");
    twinop(0, "report c.jsonl --against new --report d.jsonl");
    assert_contains(out, "against new: no change\n");
    ck_assert_str_eq(column_of("d.jsonl", "change", "change"), "");
}
END_TEST

START_TEST(a_line_that_stands_twice_counts_as_its_worse_result)
{
    static const char same[] = "{\"case\":\"copy dtype=f32 shape=1 seed=0 gen=1\"}";
    SAMPLE("old", "pass");
    SAMPLE("new", "pass fail pass", .each_case = same);
    twinop(1, COMPARE);
    ck_assert_str_eq(column_of("c.jsonl", "change", "change"), "broke ");
}
END_TEST

START_TEST(a_run_that_tested_nothing_does_not_pass_the_gate)
{
    SAMPLE("old", "fail pass");
    SAMPLE("new", "fail skip", .summary = "{\"stopped\":\"it died\"}");
    twinop(1, COMPARE);
    assert_contains(err, "it died");
    SAMPLE("new", "skip skip");
    twinop(2, COMPARE);
    SAMPLE("new", "fail skip");
    twinop(0, COMPARE);
    twinop(1, COMPARE " --no-skips");
}
END_TEST

/* The padding makes 10 MB of reports, which are compared in several parts. */
START_TEST(large_runs_lose_no_change)
{
    struct text was, now;
    text_open(&was);
    text_open(&now);
    for (int i = 0; i < 1000; i++) {
        fprintf(was.stream, "%s%s", i ? " " : "", i % 2 ? "pass" : "fail");
        fprintf(now.stream, "%s%s", i ? " " : "", i % 5 ? "pass" : "fail");
    }
    char *padding = formatted("{\"padding\":\"%10000s\"}", "");
    SAMPLE("old", text_close(&was), .each_case = padding);
    SAMPLE("new", text_close(&now));
    twinop(1, COMPARE);
    assert_contains(out, "against old: 100 broke, 400 mended\n");
    int listed = 0;
    for (const char *at = out; (at = strstr(at, "\nmended (")); at++)
        listed++;
    ck_assert_int_eq(listed, 10);
    free(padding);
    free(was.chars);
    free(now.chars);
}
END_TEST

SUITE("compare", each_pair_of_results_is_the_right_change,
      a_time_has_changed_only_beyond_the_noise_of_both_runs,
      a_new_crash_as_the_driver_unloads_fails_the_comparison, cases_are_matched_by_their_lines,
      a_line_that_stands_twice_counts_as_its_worse_result,
      a_run_that_tested_nothing_does_not_pass_the_gate, large_runs_lose_no_change)
