/* `report`: the records of earlier runs, merged and compared, into the reports. */
#include <inttypes.h>
#include <sys/stat.h>

#include "validation/baseline/baseline.h"
#include "validation/cause/cause.h"
#include "validation/command/command.h"
#include "validation/report/compare.h"
#include "validation/report/merge.h"
#include "validation/report/report.h"
#include "validation/report/view.h"

struct task {
    const struct options *options;
    struct problem *problem;
    struct shards shards, old;
    struct reports *reports;
    struct baseline_writer *baseline;

    /* Of the current run. */
    struct tally tally;
    struct causes *causes;
    struct comparison *comparison;
};

static bool same_file(const char *a, const char *b)
{
    struct stat first, second;
    return a && b &&
           (!strcmp(a, b) || (!stat(a, &first) && !stat(b, &second) &&
                              first.st_dev == second.st_dev && first.st_ino == second.st_ino));
}

static bool check_not_input(const struct task *task, const char *output)
{
    const struct words *inputs = &task->options->arguments;
    bool is_input = same_file(output, task->options->against);
    for (int i = 0; i < inputs->count; i++)
        is_input |= same_file(output, inputs->at[i]);
    return !is_input ||
           FAIL(task->problem, "%s is also an input, and would be lost; write to another file",
                output);
}

static bool check_outputs(const struct task *task)
{
    const struct options *options = task->options;
    for (int i = 0; i < options->reports.count; i++) {
        if (!check_not_input(task, options->reports.at[i]))
            return false;
        if (same_file(options->reports.at[i], options->write_baseline))
            return FAIL(task->problem, "--report and --write-baseline both name %s",
                        options->write_baseline);
    }
    return check_not_input(task, options->write_baseline) &&
           reports_check(options->reports.at, options->reports.count, task->problem);
}

static bool open_baseline(struct task *task)
{
    const struct whole_run *run = task->shards.runs;
    if (task->shards.run_count > 1 || merge_is_mixed(run) ||
        json_array_size(json_object_get(run->shards->run, "devices")))
        return FAIL(task->problem,
                    "--write-baseline: a baseline is for one device, and these ran on several");
    return baseline_writer_open(task->options->write_baseline, &task->baseline, task->problem);
}

/* No output is touched until every input has been read to its end. Whoever finds a run killed in
 * the morning may look at it, but nothing is compared with it or excused by it. */
static bool open_task(struct task *task)
{
    const struct options *options = task->options;
    const struct words *inputs = &options->arguments, *outputs = &options->reports;
    struct problem *problem = task->problem;
    if (!inputs->count)
        return FAIL(problem, "name the .jsonl report of a run, or of each of its shards");
    if (!check_outputs(task) ||
        !shards_read(&task->shards, inputs->at, inputs->count,
                     !options->against && !options->write_baseline, problem))
        return false;
    if (options->against && !shards_read(&task->old, &options->against, 1, false, problem))
        return FAIL_AT(problem, "--against");
    return (task->shards.run_count == 1 ||
            reports_check_several(outputs->at, outputs->count, problem)) &&
           (!options->write_baseline || open_baseline(task)) &&
           reports_open(outputs->at, outputs->count, NULL, &task->reports, problem);
}

static bool write_record(void *user, json_t *record)
{
    struct task *task = user;
    if (task->baseline)
        baseline_writer_add(task->baseline, record);
    return reports_write(task->reports, json_incref(record), task->problem);
}

static bool write_case(void *user, json_t *record)
{
    struct task *task = user;
    tally_add(&task->tally, record);
    causes_add(task->causes, record);
    if (task->comparison)
        comparison_add(task->comparison, record);
    return write_record(task, record);
}

static bool write_causes(struct task *task, const struct whole_run *run)
{
    json_t *causes = causes_records(task->causes);
    merge_shrunk_cases(run, causes);
    bool ok = spool_check(run->spool, task->problem);
    for (size_t i = 0; ok && i < json_array_size(causes); i++)
        ok = write_record(task, json_array_get(causes, i));
    json_decref(causes);
    return ok;
}

/* If nothing broke, the old run serves as a baseline of every failure. */
static enum exit_status verdict_against(const struct task *task, const json_t *summary)
{
    const int64_t broken = comparison_broken(task->comparison);
    if (json_is_string(json_object_get(summary, "stopped")) || broken) {
        problem_set(task->problem, "%s", text_field(summary, "stopped"));
        if (!*task->problem->text)
            problem_set(task->problem, "%" PRId64 " case%s that did not fail in %s", broken,
                        broken == 1 ? " fails" : "s fail", task->options->against);
        return EXIT_FAILED;
    }
    struct tally excused = task->tally;
    excused.counts[STATUS_XFAIL] += excused.failed;
    for (enum status status = 0; status < STATUS_COUNT; status++)
        excused.counts[status] *= !status_fails(status);
    json_t *counts = tally_summary(&excused, 0);
    bool unloaded_badly = false;
    for (int i = 0; i < task->old.count; i++)
        unloaded_badly |= *text_field(task->old.at[i].summary, "unloading") != 0;
    if (!unloaded_badly)
        json_object_set(counts, "unloading", json_object_get(summary, "unloading"));
    const enum exit_status status = verdict_of(counts, task->options, task->problem);
    json_decref(counts);
    return status;
}

static bool write_summary(struct task *task, const struct whole_run *run, const json_t *run_record,
                          enum exit_status *status)
{
    struct options as_run = {.no_skips = forbidding_flag(run_record, STATUS_SKIP),
                             .no_xpass = forbidding_flag(run_record, STATUS_XPASS)};
    json_t *summary = merge_summary(run, &task->tally);
    if (task->comparison)
        json_object_set_new(summary, "against", json_text(task->options->against));
    const enum exit_status verdict = task->comparison ? verdict_against(task, summary)
                                                      : verdict_of(summary, &as_run, task->problem);
    *status = verdict > *status ? verdict : *status;
    const bool ok = write_record(task, summary);
    json_decref(summary);
    return ok;
}

static bool write_run(struct task *task, const struct whole_run *run, enum exit_status *status)
{
    json_t *record = merge_run_record(run, task->options->no_skips, task->options->no_xpass);
    task->tally = (struct tally){0};
    task->causes = causes_new();
    task->comparison = task->old.count ? comparison_new(task->old.runs, run) : NULL;
    const bool ok = write_record(task, record) &&
                    merge_cases(run, write_case, task, task->problem) && write_causes(task, run) &&
                    shard_check_finished(run->shards, task->problem) &&
                    (!task->comparison ||
                     comparison_finish(task->comparison, write_record, task, task->problem)) &&
                    write_summary(task, run, record, status);
    comparison_free(task->comparison);
    causes_free(task->causes);
    json_decref(record);
    return ok;
}

enum exit_status command_report(struct options *options, struct problem *problem)
{
    struct task task = {options, .problem = problem};
    enum exit_status status = EXIT_PASSED;
    bool ok = open_task(&task);
    for (int i = 0; ok && i < task.shards.run_count; i++)
        ok = write_run(&task, &task.shards.runs[i], &status);
    ok = reports_close(task.reports, problem) && ok &&
         (!task.baseline || baseline_writer_commit(task.baseline, problem));
    baseline_writer_free(task.baseline);
    shards_free(&task.old);
    shards_free(&task.shards);
    return ok ? status : EXIT_BAD_INPUT;
}
