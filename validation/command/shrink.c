/* `shrink`: prints a least case that fails as the given one does. */
#include "validation/shrink/shrink.h"

#include <stdlib.h>

#include "validation/command/command.h"
#include "validation/report/view.h"
#include "validation/run/preflight.h"
#include "validation/support/clock.h"
#include "validation/support/interrupt.h"

enum { RUNS_TO_TRUST = 4, SECONDS_TO_HUNT = 5 };

/* The canonical line, or NULL. */
static char *read_line(const struct options *options, struct problem *problem)
{
    struct test_case c = {0};
    const bool ok =
        (options->arguments.count == 1 ||
         FAIL(problem, "shrink takes one case line, in quotes: twinop shrink 'copy shape=4x3'")) &&
        case_from_typed_line(options->arguments.at[0], options->selection.seed, &c, problem);
    char *line = ok ? case_line(&c) : NULL;
    case_free(&c);
    return line;
}

/* The case's record, as a flake if it also passes; NULL at an interrupt. One run says little about
 * a fault that comes and goes, so there are more wherever they are cheap. */
static json_t *find_failure(struct tester *tester, const char *line)
{
    struct attempt attempt = {line, .repeat = tester->rig->options.repeat};
    json_t *record = tester_try(tester, &attempt, INFINITY);
    if (!record)
        return NULL;
    const double deadline = now() + SECONDS_TO_HUNT;
    bool passed = status_of(record) == STATUS_PASS || integer_field(record, "runs") > 1;
    if (status_of(record) == STATUS_PASS && attempt.repeat <= 1) {
        json_t *again =
            tester_try(tester, &(struct attempt){line, .repeat = FLAKY_ROUNDS}, deadline);
        if (again) {
            json_decref(record);
            record = again;
        }
    }
    for (int runs = 1; !passed && status_of(record) == STATUS_FAIL && runs < RUNS_TO_TRUST;
         runs++) {
        json_t *again = tester_try(tester, &(struct attempt){.line = line}, deadline);
        passed = again && status_of(again) == STATUS_PASS;
        json_decref(again);
    }
    if (passed && status_fails(status_of(record)))
        status_change(record, STATUS_FLAKY, json_incref(json_object_get(record, "reason")));
    return record;
}

static enum exit_status tell_why_not(const json_t *record, struct problem *problem)
{
    if (status_of(record) == STATUS_PASS)
        problem_set(problem, "the case passes, so there is nothing to shrink; --repeat N hunts a "
                             "rare failure");
    else
        problem_set(problem, "the case %s, so there is nothing to shrink: %s",
                    status_of(record) == STATUS_SKIP ? "is skipped"
                                                     : "fails, but not in a kernel's results",
                    text_field(record, "reason"));
    return EXIT_BAD_INPUT;
}

static enum exit_status shrink(struct tester *tester, const json_t *failure, double seconds,
                               struct problem *problem)
{
    print_lines(stderr, "", "fails: ", text_field(failure, "reason"));
    json_t *least = shrink_failure(tester, failure, seconds, stderr);
    print_case_details(stderr, "    ", least);
    if (!interrupted() && !json_is_true(json_object_get(least, "least")))
        fputs("twinop: this line may not be least; shrink it again, or give a longer --shrink-time "
              "or --repeat\n",
              stderr);
    puts(text_field(least, "case"));
    json_decref(least);
    if (interrupted())
        problem_set(problem, "interrupted; this line is the best so far, and may not be least");
    return interrupted() ? EXIT_INTERRUPTED : EXIT_PASSED;
}

enum exit_status command_shrink(struct options *options, struct problem *problem)
{
    struct rig rig = {0};
    struct tester tester = {.rig = &rig};
    enum exit_status status = EXIT_BAD_INPUT;
    char *line = read_line(options, problem);
    if (line && rig_open(&options->rig, &rig, problem) && preflight_line(&rig, line, problem)) {
        print_lines(stderr, "", "device: ", rig.device.name);
        interrupt_defer();
        json_t *record = find_failure(&tester, line);
        if (record && can_shrink(record))
            status = shrink(&tester, record,
                            options->shrink_time < 0 ? USUAL_SHRINK_SECONDS : options->shrink_time,
                            problem);
        else
            status = interrupted() ? EXIT_INTERRUPTED : tell_why_not(record, problem);
        json_decref(record);
    }
    tester_stop(&tester);
    rig_close(&rig);
    free(line);
    return status;
}
