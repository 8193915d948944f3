/* `validate` and `bench`: every selected case through a trial, and into the reports. */
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "validation/command/command.h"
#include "validation/command/interrupt.h"
#include "validation/report/progress.h"
#include "validation/report/report.h"
#include "validation/run/trial.h"

struct run {
    const struct options *options;
    struct problem *problem;
    struct selection selection;
    struct backend backend;
    struct tolerances *tolerances;
    struct trial_setup setup;
    struct reports *reports;
    double started;
    int64_t counts[STATUS_COUNT], done, weak, unjudged;
    bool broken; /* a report could not be written */
};

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void print_shell_word(FILE *stream, const char *word)
{
    bool plain = true;
    for (const char *at = word; *at; at++)
        plain &= isalnum((unsigned char)*at) || strchr("/._-+", *at);
    fputs(plain ? "" : "'", stream);
    for (; *word; word++)
        fprintf(stream, *word == '\'' ? "'\\''" : "%c", *word);
    fputs(plain ? "" : "'", stream);
}

static void print_option(FILE *stream, const char *flag, const char *value)
{
    if (!value || !*value)
        return;
    fprintf(stream, " %s ", flag);
    print_shell_word(stream, value);
}

static json_t *json_taking(char *text)
{
    json_t *json = json_text(text);
    free(text);
    return json;
}

/* The program is named as it was started, since it may well not be on the PATH. */
static json_t *command_for(const struct run *run, const char *line)
{
    const struct options *options = run->options;
    const char *device = options->backend.device;
    struct text command;
    FILE *stream = text_open(&command);
    print_shell_word(stream, program_invocation_name);
    fputs(run->setup.timing ? " bench" : " validate", stream);
    print_option(stream, "--case", line);
    print_option(stream, "--device", device && *device ? device : getenv("TWINOP_DEVICE"));
    print_option(stream, "--backend", options->backend_name);
    print_option(stream, "--judge", options->standard_judge ? "standard" : NULL);
    print_option(stream, "--build-options", options->backend.build_options);
    fputs(options->backend.cache ? " --cache" : "", stream);
    return json_taking(text_close(&command));
}

static json_t *case_record(const struct run *run, const struct selected *selected,
                           const struct outcome *outcome)
{
    json_t *record =
        must(json_pack("{ss sI ss ss}", "type", "case", "index", (json_int_t)selected->index,
                       "case", selected->line, "op", selected->c->info->name));
    outcome_record(outcome, record);
    if (!status_fails(outcome->status))
        return record;
    const struct sweep_info *sweep = selected->sweep;
    if (sweep)
        json_object_set_new(record, "source",
                            json_taking(formatted("%s:%d%s%s", sweep->file, sweep->line,
                                                  *sweep->name ? " " : "", sweep->name)));
    json_object_set_new(record, "command", command_for(run, selected->line));
    return record;
}

static bool run_case(void *user, const struct selected *selected)
{
    struct run *run = user;
    struct outcome outcome;
    trial_run(&run->setup, selected->c, &outcome);
    /* The signal also reaches a driver's compiler, whose failure is then no finding. */
    if (!interrupted()) {
        run->done++;
        run->counts[outcome.status]++;
        run->weak += outcome.weak;
        run->unjudged += outcome.unjudged;
        run->broken =
            !reports_write(run->reports, case_record(run, selected, &outcome), run->problem);
        progress_show(run->done, run->selection.in_shard,
                      run->counts[STATUS_FAIL] + run->counts[STATUS_ERROR], now() - run->started);
    }
    outcome_free(&outcome);
    return !interrupted() && !run->broken;
}

static json_t *run_record(const struct run *run)
{
    const struct options *options = run->options;
    const struct selection *selection = &run->selection;
    const char *build_options = options->backend.build_options;
    return json_pack(
        "{ss si ss so ss ss sI so so sI sI so}", "type", "run", "format", REPORT_FORMAT, "version",
        tw_version(), "device", json_device(run->backend.device), "backend",
        run->backend.table ? run->backend.table->name : "reference", "judge",
        options->standard_judge ? "standard" : "strict", "seed",
        (json_int_t)options->selection.seed, "shard",
        json_sprintf("%" PRId64 "/%" PRId64, options->selection.shard, options->selection.shards),
        "selection", json_sprintf("%016" PRIx64, selection->hash), "selected",
        (json_int_t)selection->total, "cases", (json_int_t)selection->in_shard, "build_options",
        json_text(build_options ? build_options : ""));
}

static json_t *summary_record(const struct run *run)
{
    json_t *record = must(json_pack("{ss sI}", "type", "summary", "total", (json_int_t)run->done));
    for (enum status status = 0; status < STATUS_COUNT; status++)
        json_object_set_new(record, status_name(status), json_integer(run->counts[status]));
    json_object_update_new(record,
                           json_pack("{sI sI sf}", "weak", (json_int_t)run->weak, "unjudged",
                                     (json_int_t)run->unjudged, "seconds", now() - run->started));
    return record;
}

static enum exit_status exit_status_of(const struct run *run)
{
    if (run->counts[STATUS_FAIL] || run->counts[STATUS_ERROR])
        return EXIT_FAILED;
    if (run->options->no_skips && run->counts[STATUS_SKIP]) {
        problem_set(run->problem, "--no-skips allows no skipped case, and there were %" PRId64,
                    run->counts[STATUS_SKIP]);
        return EXIT_FAILED;
    }
    if (run->counts[STATUS_PASS])
        return EXIT_PASSED;
    problem_set(run->problem, "no case ran: each was skipped");
    return EXIT_BAD_INPUT;
}

/* No report is touched until the input is known to be good and the device is open. */
static bool open_run(struct run *run, bool timing)
{
    const struct options *options = run->options;
    struct backend_options backend = options->backend;
    backend.timing = timing;
    if (!run->selection.in_shard)
        return FAIL(run->problem,
                    "--shard %" PRId64 "/%" PRId64 " is empty: the selection has only %" PRId64,
                    options->selection.shard, options->selection.shards, run->selection.total);
    if (!tolerances_read(!options->standard_judge, &run->tolerances, run->problem) ||
        !backend_open(options->backend_name, &backend, &run->backend, run->problem))
        return false;
    if (timing && !run->backend.table)
        return FAIL(run->problem, "the reference is not timed; pick a device");
    run->setup = (struct trial_setup){
        &run->backend,
        {!options->standard_judge, !run->backend.device->subnormals, run->tolerances},
        timing};
    return reports_open(options->reports.at, options->reports.count, &run->reports, run->problem);
}

static enum exit_status run_cases(struct run *run)
{
    interrupt_defer();
    run->started = now();
    const bool ok = reports_write(run->reports, run_record(run), run->problem) &&
                    selection_each(&run->selection, run_case, run, run->problem) && !run->broken;
    progress_clear();
    if (interrupted()) {
        problem_set(run->problem, "interrupted after %" PRId64 " of %" PRId64 " cases", run->done,
                    run->selection.in_shard);
        return EXIT_INTERRUPTED;
    }
    return ok && reports_write(run->reports, summary_record(run), run->problem)
               ? exit_status_of(run)
               : EXIT_BAD_INPUT;
}

static bool list_case(void *user, const struct selected *selected)
{
    (void)user;
    return puts(selected->line) >= 0;
}

static enum exit_status select_and_run(const struct options *options, struct words paths,
                                       bool timing, struct problem *problem)
{
    struct run run = {options, .problem = problem};
    struct selection_options selection = options->selection;
    selection.paths = paths;
    enum exit_status status = EXIT_BAD_INPUT;
    if (reports_check(options->reports.at, options->reports.count, problem) &&
        selection_open(&selection, &run.selection, problem)) {
        if (options->list && selection_each(&run.selection, list_case, NULL, problem))
            status = EXIT_PASSED;
        if (!options->list && open_run(&run, timing))
            status = run_cases(&run);
    }
    if (!reports_close(run.reports, problem))
        status = EXIT_BAD_INPUT;
    backend_close(&run.backend);
    tolerances_free(run.tolerances);
    selection_free(&run.selection);
    return status;
}

enum exit_status command_validate(const struct options *options, struct problem *problem)
{
    return select_and_run(options, options->arguments, false, problem);
}

enum exit_status command_bench(const struct options *options, struct problem *problem)
{
    const char *usual = "twinop:bench/large.yaml";
    const bool chosen =
        options->arguments.count || options->selection.lines.count || options->selection.has_suite;
    return select_and_run(options, chosen ? options->arguments : (struct words){1, &usual}, true,
                          problem);
}
