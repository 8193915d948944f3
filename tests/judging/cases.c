#include "tests/judging/cases.h"

#include <stdarg.h>

char latest_line[1024];

const struct test_case *case_from(const char *format, ...)
{
    static struct test_case c;
    struct case_words words;
    struct problem problem;
    va_list args;
    va_start(args, format);
    const int length = vsnprintf(latest_line, sizeof latest_line, format, args);
    va_end(args);
    ck_assert_int_lt(length, sizeof latest_line);
    case_free(&c);
    const bool ok = case_split(latest_line, NULL, &words, &problem) &&
                    case_read(&words.text, 0, &c, &problem) && case_check(&c, &problem);
    case_words_free(&words);
    ck_assert_msg(ok, "%s: %s", latest_line, problem.text);
    return &c;
}

const ref_call *call_of(const struct test_case *c)
{
    static struct truth truth;
    struct finding finding = {0};
    truth_free(&truth);
    truth_describe(c, &truth, &finding);
    ck_assert_msg(!finding_failed(&finding), "%s: %s", latest_line, finding_close(&finding));
    ck_assert(truth_fill(c, &truth) && truth_compute(c, NULL, &truth));
    return &truth.call;
}
