/* What the HTML page says. browser.sh checks what a browser makes of it. */
#include "tests/html/pages.h"

#define RUN "{'type':'run','device':{'name':'Acme','driver':'1.2'}}"

START_TEST(only_a_whole_run_with_no_failure_has_passed)
{
    static const struct {
        const char *status, *summary, *verdict;
    } runs[] = {{"pass", "{'type':'summary','pass':1}", "Passed"},
                {"xfail", "{'type':'summary','xfail':1}", "Passed"},
                {"pass", "{'type':'unknown','pass':1}", "Did not finish"},
                {"pass", "{'type':'summary','pass':1,'stopped':'no pulse'}", "Stopped early"},
                {"flaky", "{'type':'summary','flaky':1}", "Failed"},
                {"novel", "{'type':'summary','pass':1}", "Failed"},
                {"pass", "{'type':'summary','pass':1,'crash':1}", "Inconsistent"},
                {"skip", "{'type':'summary','skip':1}", "No case ran"}};
    for (int i = 0; i < COUNT(runs); i++) {
        add(RUN);
        add_case("copy dtype=f32", runs[i].status, NULL);
        add(runs[i].summary);
        finish();
        ck_assert_str_eq(seen("<h2>", "</h2>"), runs[i].verdict);
        ck_assert_int_eq(count_of("\"verdict good\""), !strcmp(runs[i].verdict, "Passed"));
    }
}
END_TEST

START_TEST(a_skip_fails_a_run_that_forbids_skips)
{
    add("{'type':'run','arguments':['--no-skips']}");
    add_case("copy dtype=f32", "pass", NULL);
    add_case("copy dtype=f32", "skip", NULL);
    add("{'type':'summary','pass':1,'skip':1}");
    finish();
    assert_contains(seen("<h2>Failed", "</article>"), "--no-skips forbids");
}
END_TEST

START_TEST(a_verdict_tells_what_is_missing_and_why)
{
    add("{'type':'run','cases':2500,'broken_drivers':[{'driver':'a.icd','reason':'it hung'}]}");
    add_case("copy dtype=f32", "pass", NULL);
    add("{'type':'run','devices':[{'name':'A','shards':'1'},{'name':'B','shards':'2'}]}");
    add("{'type':'summary','stopped':'no pulse'}");
    finish();
    assert_contains(seen("<h2>Did not finish", "</article>"), "1 of 2,500 cases");
    assert_contains(seen("<h2>Did not finish", "</article>"), "left out: a.icd: it hung");
    assert_contains(seen("<h2>Stopped early", "</article>"), "no pulse");
    assert_contains(seen("<h2>Stopped early", "</article>"), "on 2 different devices");
}
END_TEST

START_TEST(a_case_counts_under_the_type_of_its_first_data_input)
{
    add_case("greater dtype=f16 b.dtype=u8", "pass", NULL);
    add_case("greater dtype=u8 a.dtype=f16", "pass", NULL);
    add_case("quantize y.dtype=qu8 dtype=f32 x.values=@absent.npy", "pass", NULL);
    add_case("novel p.dtype=u8 q.dtype=f32", "pass", NULL);
    add_case("novel dtype=f1", "skip", NULL);
    finish();
    ck_assert_str_eq(seen("<table class=matrix", "</table>"), "operatoru8f16f32other"
                                                              "greater||2 pass ||\n"
                                                              "novel|1 pass |||1 skip \n"
                                                              "quantize|||1 pass |\n");
}
END_TEST

START_TEST(each_run_has_its_own_cell_which_leads_to_its_failures)
{
    add(RUN);
    add_case("copy dtype=u8", "pass", NULL);
    add(RUN);
    add_case("copy dtype=u8", "pass", "{'tolerance_used':0.31}");
    add_case("copy dtype=u8", "fail", "{'reason':'wrong','command':'twinop again'}");
    add_case("copy dtype=u8", "crash", "{'tolerance_used':null,'output':'last words'}");
    finish();
    assert_contains(seen("<table class=matrix", "</table>"),
                    "copy|1|1 pass \n|2|1 crash 1 fail 1 pass worst 31%\n");
    assert_contains(page, "<td class=crash><a href=#failures-2-0-2>");
    const char *failures = seen("<article class=failures id=failures-2-0-2>", "</article>");
    assert_contains(failures, "2 of 3 cases");
    assert_contains(failures, "twinop again");
    assert_contains(failures, "last words");
}
END_TEST

START_TEST(inexact_operators_get_a_distribution_of_shares)
{
    static const char *const shares[] = {"0", "0.001", "0.1", "0.11", "1", "1.001", "null"};
    for (int i = 0; i < COUNT(shares); i++) {
        char more[40];
        snprintf(more, sizeof more, "{'tolerance_used':%s}", shares[i]);
        add_case(i == 5 ? "norm dtype=f32 seed=5" : "norm dtype=f32", i < 5 ? "pass" : "fail",
                 more);
    }
    add_case("norm dtype=f32", "timeout", "{'tolerance_used':null}");
    add_case("norm dtype=f32 refuse=invalid", "pass", "{'tolerance_used':0,'variant':''}");
    add_case("copy dtype=f32", "fail", "{'tolerance_used':null}");
    finish();
    ck_assert_str_eq(seen("<table class=shares", "</table>"),
                     "operatorexactto 10%to 25%to 50%to 75%to 100%to 10×more, or ∞worst finite"
                     "norm|1|2|1|||1|1|1|&gt;100%norm dtype=f32 seed=5\n");
    ck_assert_int_eq(count_of("worst ∞"), 2);
}
END_TEST

START_TEST(the_picture_fills_the_wrong_cells_and_labels_the_axes)
{
    add_case("copy dtype=u8", "fail",
             "{'map':{'tensor':'y','rows':2,'columns':400,'cells':['0099','1000']}}");
    finish();
    /* Cells are 12 units, and are drawn up from their lower left corners. */
    assert_contains(page, "class=wrong d=\"M24 12h24v-12h-24zM0 24h12v-3h-12z\"");
    ck_assert_str_eq(seen("<svg role", "</svg>"), "039901");
    assert_contains(seen("<figcaption", "</figure>"), "y: 400 columns across (the last axis), 2 r");
}
END_TEST

START_TEST(a_map_that_makes_no_sense_is_not_drawn)
{
    add_case("copy", "fail", "{'map':{'rows':2,'columns':2,'cells':['00','0']}}");
    add_case("copy", "fail", "{'map':{'rows':1,'columns':2,'cells':['0<']}}");
    add_case("copy", "fail", "{'map':{'rows':-1,'columns':2,'cells':['09']}}");
    add_case("copy", "fail", "{'map':{'rows':1,'columns':1,'cells':[9]}}");
    finish();
    ck_assert_int_eq(count_of("map cannot be read"), 4);
    ck_assert_int_eq(count_of("<svg"), 0);
}
END_TEST

START_TEST(a_cause_shows_its_conditions_least_case_and_commands)
{
    add("{'type':'cause','count':1200,'status':'fail','symptom':'wrong values in y',"
        "'ops':['less'],'only':['only f16'],'passing':3,'example':{'case':'less shape=99'},"
        "'shrunk':{'case':'less shape=1','least':true,'command':'run it'},'repro':'write it'}");
    add("{'type':'cause','count':1,'status':'crash','example':{'case':'copy','command':'again'}}");
    finish();
    const char *const parts[] = {"1,200 fail wrong values in y",
                                 "only f16",
                                 "3 such cases passed",
                                 "least case\nless shape=1",
                                 "run it",
                                 "reproducer\nwrite it",
                                 "less shape=99",
                                 "example\ncopyrun again\nagain"};
    for (int i = 0; i < COUNT(parts); i++)
        assert_contains(seen("<section id=causes", "</section>"), parts[i]);
}
END_TEST

START_TEST(lists_are_there_only_with_something_in_them)
{
    add_case("copy dtype=u8", "pass", NULL);
    finish();
    ck_assert_str_eq(seen("<nav>", "</nav>"), "twinop Operators and types");
    for (int i = 0; i < 7; i++)
        add_case("copy seed=1", "skip", "{'reason':'too large'}");
    add_case("copy seed=2", "xfail", "{'reason':'bug 12','failure':'y is wrong'}");
    add_case("copy seed=3", "xpass", "{'reason':'bug 13'}");
    add_case("copy seed=4", "pass", "{'weak':true,'seconds':0.002,'gbps':8,'of_copy':0.5}");
    for (int i = 0; i < 500; i++)
        add("{'type':'change','change':'added','case':'copy seed=5','now':'pass'}");
    add("{'type':'change','change':'broke','case':'copy seed=6','was':'pass','now':'fail'}");
    finish();
    assert_contains(seen("<section id=skips", "</section>"), "7 skip too large");
    assert_contains(seen("<section id=skips", "</section>"), "Not shown: 2 cases.");
    assert_contains(seen("<section id=known", "</section>"), "1 xfail bug 12y is wrong");
    assert_contains(seen("<section id=xpasses", "</section>"), "|copy seed=3|bug 13");
    assert_contains(seen("<section id=weak", "</section>"), "|copy seed=4");
    assert_contains(seen("<section id=timings", "</section>"), "|2000.00||8.00||0.50|cpu|copy");
    assert_contains(seen("<section id=changes", "</section>"), "|pass|fail|copy seed=6");
    assert_contains(seen("<section id=changes", "</section>"), "Not shown: 400 cases.");
}
END_TEST

SUITE("page", only_a_whole_run_with_no_failure_has_passed, a_skip_fails_a_run_that_forbids_skips,
      a_verdict_tells_what_is_missing_and_why, a_case_counts_under_the_type_of_its_first_data_input,
      each_run_has_its_own_cell_which_leads_to_its_failures,
      inexact_operators_get_a_distribution_of_shares,
      the_picture_fills_the_wrong_cells_and_labels_the_axes, a_map_that_makes_no_sense_is_not_drawn,
      a_cause_shows_its_conditions_least_case_and_commands,
      lists_are_there_only_with_something_in_them)
