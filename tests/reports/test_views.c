/* The console, TAP and JUnit XML, as their readers take them. */
#include <stdlib.h>

#include "tests/faults/faults.h"
#include "tests/reports/samples.h"
#include "validation/support/memory.h"

#define VIEWS " --report r.tap --report r.xml"
#define EVERY_STATUS "pass fail:a crash:b timeout:c error:d flaky:e xfail:f xpass skip"

/* Automake's driver, prove and a reader of the XML must each come to the exit status's verdict. */
static void assert_verdict(int status, const char *arguments)
{
    twinop(status, arguments);
    shell(status != 0, "prove --norc --exec cat r.tap || exit 1");
    shell(status == 0, "sh \"$TAP_DRIVER\" --test-name r --log-file r.log --trs-file r.trs -- "
                       "cat r.tap; grep -qE '^:test-result: (FAIL|XPASS|ERROR)' r.trs");
    assert_xpath("r.xml", "boolean(//failure | //error)", status ? "true" : "false");
}

START_TEST(every_reader_agrees_with_the_exit_status)
{
    static const char *const failures[] = {"fail", "crash", "timeout", "error", "flaky", "unknown"};
    for (int i = 0; i < COUNT(failures); i++) {
        SAMPLE("a", failures[i]);
        assert_verdict(1, "report a" VIEWS);
    }
    SAMPLE("a", "pass xfail xpass skip", .each_case = "{\"reason\":\"a # SKIP \\\\# b # TODO\"}");
    assert_verdict(0, "report a" VIEWS);
    assert_verdict(1, "report a --no-xpass" VIEWS);
    assert_verdict(1, "report a --no-skips" VIEWS);
    assert_verdict(1, "validate --device reference --case 'copy shape=1' --no-skips " GOOD VIEWS);
    SAMPLE("a", "skip");
    assert_verdict(2, "report a" VIEWS);
    SAMPLE("a", "xfail skip", .summary = "{\"stopped\":\"it\\ndied\"}");
    assert_verdict(1, "report a" VIEWS);
    assert_contains(text_of("r.tap"), "\nBail out! it died\n");
    SAMPLE("a", "pass pass", .unfinished = true);
    assert_verdict(2, "report a" VIEWS);
}
END_TEST

START_TEST(junit_has_a_suite_for_each_operator)
{
    static const char *const expected[][2] = {
        {"concat(/*/@tests, /*/@failures, /*/@errors, count(//testcase))", "9239"},
        {"concat(/*/*[1]/@name, /*/*[2]/@name, count(/*/*))", "copycast2"},
        {"concat(/*/*[1]/@tests, /*/*[1]/@failures, /*/*[1]/@errors, /*/*[1]/@skipped)", "6121"},
        {"concat(/*/*[2]/@tests, /*/*[2]/@failures, /*/*[2]/@errors, /*/*[2]/@skipped)", "3111"},
        {"/*/*[2]/testcase[2]/@name", "cast dtype=f32 y.dtype=f16 shape=6 seed=0 gen=1"},
        {"/*/*[2]/testcase[2]/failure/@type", "flaky"},
        {"//skipped[@type=\"xfail\"]/@message", "why f"},
        {"//error[@type=\"crash\"]", "why b\none\ntwo\ndriver: oops\nvariant: cpu\nagain: do it"},
        {"/*/*[2]//property[@name=\"driver\"]/@value", "1.0"}};
    SAMPLE("a", EVERY_STATUS,
           .each_case = "{\"details\":\"one\\ntwo\",\"output\":\"oops\",\"command\":\"do it\"}");
    twinop(1, "report a" VIEWS);
    for (int i = 0; i < COUNT(expected); i++)
        assert_xpath("r.xml", expected[i][0], expected[i][1]);
}
END_TEST

START_TEST(the_console_shows_a_few_failures_and_each_new_symptom)
{
    SAMPLE("a", "fail:a fail:a fail:a fail:a fail:a fail:a fail:a fail:b fail:b crash:a fail:a");
    shell(0, "\"$TWINOP\" report a | sed -n 's/^\\(FAIL\\|CRASH\\) .*shape=\\([0-9]*\\) .*/\\2/p' "
             "| xargs");
    ck_assert_str_eq(out, "1 2 3 4 5 8 10\n");
}
END_TEST

START_TEST(the_console_tells_of_known_failures_and_broken_drivers)
{
    SAMPLE("a", "xfail:a xfail:b xfail:a xpass",
           .run = "{\"broken_drivers\":[{\"driver\":\"x.icd\",\"reason\":\"it hung\"}]}");
    twinop(0, "report a");
    assert_contains(out, "broken driver, left out: x.icd: it hung\n");
    assert_contains(out, "XPASS copy dtype=f32 shape=4 ");
    assert_contains(out, "xfail 2: why a\nxfail 1: why b\n");
    assert_contains(out, "0 pass, 0 fail, 3 xfail, 1 xpass\n");
}
END_TEST

START_TEST(a_flood_ends_in_one_cause)
{
    write_text("a.yaml", "format: 1\nop: copy\nsweeps: [{shape: 1..64}]");
    inject("wrong-bit if length%8");
    twinop(1, "validate a.yaml --shrink-time 0");
    const char *cause = strstr(out, "\nCAUSE 1: 56 fail in copy: wrong values in y\n");
    ck_assert_msg(cause && !strstr(out, "CAUSE 2"), "%s", out);
    assert_contains(cause, "multiple of 8");
    assert_contains(cause, "    first: y[");
    assert_contains(cause, "  again: ");
}
END_TEST

static void assert_is_text(const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        ck_assert_msg((*at >= ' ' || *at == '\n') && *at != 0x7f && !(*at == 0xc2 && at[1] < 0xa0),
                      "a control at: %.80s", at);
}

/* In a JSON string. Only a log's line break may start a new line, and that one is indented. */
#define ODD                                                                                \
    "\"\\u001b[2J\\u009b2J\\u0085\\u0007\\u007f\\r<b>&]]>\\\"%n\\uffff\u00e9 # TODO\\nok " \
    "99\\nBail out! x\""
#define ODD_IN_XML " [2J 2J    <b>&]]>\"%n\ufffd\u00e9 # TODO ok 99 Bail out! x"

START_TEST(any_text_in_a_report_stays_text)
{
    SAMPLE("old", "pass");
    SAMPLE("a", EVERY_STATUS,
           .run =
               "{\"device\":{\"name\":" ODD ",\"platform\":" ODD ",\"driver\":" ODD
               "},\"judge\":" ODD ",\"broken_drivers\":[{\"driver\":" ODD ",\"reason\":" ODD "}]}",
           .each_case =
               "{\"case\":" ODD ",\"op\":" ODD ",\"reason\":" ODD ",\"details\":" ODD
               ",\"output\":" ODD ",\"symptom\":" ODD ",\"variant\":" ODD ",\"source\":" ODD
               ",\"command\":" ODD ",\"weak\":true,\"seconds\":1,\"launches\":[{\"kernel\":" ODD
               ",\"build_options\":" ODD "}]}",
           .summary = "{\"stopped\":" ODD "}");
    twinop(1, "report a --against old" VIEWS);
    assert_is_text(out);
    assert_is_text(err);
    ck_assert(!strstr(out, "\nok 99") && !strstr(text_of("r.tap"), "\nok 99"));
    assert_is_text(text_of("r.tap"));
    assert_contains(text_of("r.tap"),
                    "\nnot ok 2 -  [2J 2J    <b>&]]>\"%n\uffff\u00e9   TODO ok 99");
    assert_xpath("r.xml", "//property[@name=\"device\"]/@value", ODD_IN_XML);
    assert_xpath("r.xml", "//failure/@message", ODD_IN_XML);
    assert_xpath("r.xml", "count(//b)", "0");
}
END_TEST

START_TEST(a_drivers_name_and_log_stay_text)
{
    inject("hostile; abort");
    twinop(1, "validate --case 'copy shape=1' --shrink-time 0" VIEWS);
    assert_contains(out, "device: <script>alert(1)</script> ]]>");
    assert_contains(out, "  driver: ok 1 ");
    assert_is_text(out);
    assert_is_text(text_of("r.tap"));
    ck_assert(!strstr(text_of("r.tap"), "\nok"));
    assert_xpath("r.xml", "contains(//error, \"<script>alert(1)</script> ]]> --> &amp;\")", "true");
}
END_TEST

SUITE("views", every_reader_agrees_with_the_exit_status, junit_has_a_suite_for_each_operator,
      the_console_shows_a_few_failures_and_each_new_symptom,
      the_console_tells_of_known_failures_and_broken_drivers, a_flood_ends_in_one_cause,
      any_text_in_a_report_stays_text, a_drivers_name_and_log_stay_text)
