#include "tests/shrink/planted.h"

#include <stdlib.h>

#include "validation/judge/truth.h"
#include "validation/shrink/search.h"

struct planted {
    planted_fault *fault;
    int most_asked;
    json_t *seen;
    struct shrunk shrunk;
};

static char *best;

int64_t width_of(const ref_tensor *tensor)
{
    return tensor->rank ? tensor->shape[tensor->rank - 1] : 1;
}

double value_at(const ref_tensor *tensor, int64_t index)
{
    return ref_decode(tensor->type, ref_load(tensor->type, tensor->data, index));
}

/* Check makes a system call for each assertion that holds, so these paths only abort. */
static bool judge_line(const char *line, planted_fault *fault, bool is_candidate)
{
    struct test_case c;
    struct problem problem;
    struct truth truth = {0};
    const bool valid = case_from_line(line, &c, &problem) && case_check(&c, &problem);
    char *canonical = valid && is_candidate ? case_line(&c) : NULL;
    if (is_candidate && (!canonical || strcmp(line, canonical) != 0))
        ck_abort_msg("invalid or not canonical: %.900s", line);
    if (valid)
        truth_describe(&c, &truth, &(struct finding){0});
    const bool fails = valid && truth_fill(&c, &truth) && fault(&c, &truth.call);
    truth_free(&truth);
    case_free(&c);
    free(canonical);
    return fails;
}

bool line_fails(const char *line, planted_fault *fault)
{
    return judge_line(line, fault, false);
}

static enum answer ask(void *user, const struct test_case *c, const char *line, struct shape *wrong)
{
    (void)c, (void)wrong;
    struct planted *planted = user;
    if (planted->most_asked && planted->shrunk.asked >= planted->most_asked) {
        ck_assert_msg(planted->shrunk.asked++ == planted->most_asked, "asked after the stop");
        return ANSWER_STOP;
    }
    if (json_object_get(planted->seen, line))
        ck_abort_msg("asked again: %.900s", line);
    const bool fails = judge_line(line, planted->fault, true);
    if (!fails)
        json_object_set_new(planted->seen, line, json_true());
    planted->shrunk.asked++;
    planted->shrunk.failures += fails;
    return fails ? ANSWER_FAILS_ALIKE : ANSWER_NO;
}

static void adopt(void *user, const char *line)
{
    (void)user;
    char *copy = must(strdup(line));
    free(best);
    best = copy;
}

struct shrunk shrink_planted(const char *line, planted_fault *fault, int most_asked)
{
    struct planted planted = {fault, most_asked, .seen = json_object()};
    struct test_case c;
    struct problem problem;
    ck_assert_msg(case_from_line(line, &c, &problem) && case_check(&c, &problem), "%s",
                  problem.text);
    ck_assert_msg(line_fails(line, fault), "it does not fail: %.900s", line);
    char *start = case_line(&c);
    adopt(NULL, start);
    planted.shrunk.least = search_least(&(struct lead){start, .variant = "gpu"},
                                        &(struct oracle){ask, adopt, &planted});
    planted.shrunk.line = best;
    json_decref(planted.seen);
    free(start);
    case_free(&c);
    return planted.shrunk;
}
