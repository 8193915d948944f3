#include "validation/command/command.h"

static long long count_of(const json_t *summary, enum status status)
{
    return integer_field(summary, status_name(status));
}

enum exit_status verdict_of(const json_t *summary, const struct options *options,
                            struct problem *problem)
{
    const long long skips = count_of(summary, STATUS_SKIP), known = count_of(summary, STATUS_XFAIL),
                    mended = count_of(summary, STATUS_XPASS);
    const char *stopped = json_string_value(json_object_get(summary, "stopped"));
    long long failed = 0;
    for (enum status status = 0; status < STATUS_COUNT; status++)
        failed += status_fails(status) ? count_of(summary, status) : 0;
    if (integer_field(summary, "misfits")) {
        problem_set(problem, "%s; the errors above say how", KERNEL_MISFIT);
        return EXIT_BAD_INPUT;
    }
    if (stopped) {
        problem_set(problem, "%s", stopped);
        return failed || known || options->no_skips ? EXIT_FAILED : EXIT_BAD_INPUT;
    }
    if (*text_field(summary, "unloading"))
        problem_set(problem, "outside any case: %s", text_field(summary, "unloading"));
    if (failed || *text_field(summary, "unloading"))
        return EXIT_FAILED;
    if (options->no_skips && skips) {
        problem_set(problem, "--no-skips allows no skipped case, and there were %lld", skips);
        return EXIT_FAILED;
    }
    if (options->no_xpass && mended) {
        problem_set(problem, "--no-xpass allows no known failure to pass, and %lld did", mended);
        return EXIT_FAILED;
    }
    if (count_of(summary, STATUS_PASS) || known || mended)
        return EXIT_PASSED;
    problem_set(problem, "no case ran: each was skipped");
    return EXIT_BAD_INPUT;
}
