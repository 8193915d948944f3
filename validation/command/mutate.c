/* `mutate`: plants one bug at a time in the selected cases' kernels, and counts those they catch.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "validation/command/command.h"
#include "validation/mutate/hints.h"
#include "validation/mutate/host.h"
#include "validation/mutate/hunt.h"
#include "validation/mutate/reasons.h"
#include "validation/mutate/score.h"
#include "validation/report/progress.h"
#include "validation/report/report.h"
#include "validation/run/preflight.h"
#include "validation/support/clock.h"
#include "validation/support/interrupt.h"

struct mutation {
    struct options *options;
    struct problem *problem;
    struct selection selection;
    struct baseline *baseline;
    struct yaml_node *our_reasons, *their_reasons;
    struct rig rig;
    struct crew crew;
    struct survey survey;
    struct mutants mutants;
    struct reports *reports;
    json_t *hints, *summary;
    json_t *shown; /* the console's memory */
    double started;
};

static bool read_input(struct mutation *run)
{
    struct options *options = run->options;
    struct problem *problem = run->problem;
    struct selection_options selection = options->selection;
    selection.paths = options->arguments;
    for (int i = 0; i < options->reports.count; i++) {
        const char *extension = strrchr(options->reports.at[i], '.');
        if (!extension || strcasecmp(extension, ".jsonl") != 0)
            return FAIL(problem, "--report %s: mutate writes only .jsonl", options->reports.at[i]);
    }
    return selection_open(&selection, &run->selection, problem) &&
           baseline_read(&options->baselines, &run->baseline, problem) &&
           (run->hints = hints_read(&options->hints, problem)) &&
           (!options->survivors_of.count ||
            (options->mutants.survivors = survivors_read(&options->survivors_of, problem))) &&
           (run->our_reasons = reasons_read(NULL, problem)) &&
           (!options->reasons || (run->their_reasons = reasons_read(options->reasons, problem)));
}

/* The reports are emptied before the survey, so that none from an earlier run outlives its failure.
 */
static bool open_run(struct mutation *run)
{
    struct options *options = run->options;
    struct problem *problem = run->problem;
    options->rig.service = host_mutants;
    if (!rig_open(&options->rig, &run->rig, problem) ||
        !baseline_check_device(run->baseline, run->rig.device_record, problem) ||
        !preflight_selection(&run->rig, &run->selection, problem))
        return false;
    if (!run->rig.has_device)
        return FAIL(problem, "the reference has no kernel to mutate; pick a device");
    if (!options->list &&
        !reports_open(options->reports.at, options->reports.count, NULL, &run->reports, problem))
        return false;
    interrupt_defer();
    return crew_open(&run->crew, &run->rig, options->jobs, problem);
}

static bool report(struct mutation *run, json_t *record)
{
    score_write(stdout, run->shown, record);
    fflush(stdout);
    return reports_write(run->reports, record, run->problem);
}

static json_t *run_record(const struct mutation *run)
{
    const struct options *options = run->options;
    const char *build_options = options->rig.backend.build_options;
    return must(json_pack(
        "{ss si ss sO ss ss sI so sI si si si so* so sO}", "type", "run", "format", REPORT_FORMAT,
        "version", tw_version(), "device", run->rig.device_record, "backend", run->rig.backend_name,
        "judge", rig_judge_name(&run->rig, selection_is_of_kernels(&run->selection)), "seed",
        (json_int_t)options->selection.seed, "selection",
        json_sprintf("%016" PRIx64, run->selection.hash), "selected",
        (json_int_t)run->selection.total, "excused", run->survey.excused, "programs",
        run->survey.program_count, "mutants", run->mutants.count, "sampled_from",
        options->mutants.sample ? json_integer(run->mutants.population) : NULL, "build_options",
        json_text(build_options ? build_options : ""), "arguments", options->to_recall));
}

static const char *why_it_survives(const struct mutation *run, const json_t *record)
{
    const char *reason = reason_for(run->their_reasons, record);
    reason = reason || run->selection.extras.kernel_cases ? reason
                                                          : reason_for(run->our_reasons, record);
    if (!reason && run->rig.device.kind == TW_DEVICE_CPU &&
        field_is(record, "kind", bug_names[BUG_BARRIER]))
        return "A CPU device hides many races. Judge barriers on a GPU, or with "
               "`oclgrind --data-races twinop mutate --kind barrier`.";
    return reason;
}

static bool report_mutant(void *user, json_t *record)
{
    struct mutation *run = user;
    const char *reason =
        field_is(record, "status", "survived") ? why_it_survives(run, record) : NULL;
    if (reason)
        json_object_set_new(record, "reason", json_text(reason));
    count_up(run->summary, "total");
    count_up(run->summary, text_field(record, "status"));
    if (field_is(record, "status", "killed") &&
        field_is(record, "failed_as", status_name(STATUS_TIMEOUT)))
        count_up(run->summary, "timed_out");
    return report(run, json_incref(record));
}

static void show_progress(void *user)
{
    const struct mutation *run = user;
    progress_show_of("mutants", "survived", integer_field(run->summary, "total"),
                     run->mutants.count, integer_field(run->summary, "survived"),
                     now() - run->started);
}

static enum exit_status measure(struct mutation *run)
{
    const double least = run->options->min_score;
    reports_drop_console(run->reports);
    run->summary = must(json_pack("{ss si si si si si}", "type", "summary", "total", 0, "killed", 0,
                                  "survived", 0, "invalid", 0, "unreached", 0));
    if (!report(run, run_record(run)))
        return EXIT_BAD_INPUT;
    const bool whole = hunt_mutants(&(struct hunt_setup){&run->survey, &run->mutants, &run->crew,
                                                         run->hints, run->options->max_cases,
                                                         report_mutant, show_progress, run},
                                    run->problem);
    const double score = score_of(run->summary);
    json_object_set_new(run->summary, "score", isnan(score) ? json_null() : json_real(score));
    json_object_set_new(run->summary, "seconds", json_real(now() - run->started));
    if (!whole)
        score_write(stdout, run->shown, run->summary);
    if (!whole || !report(run, json_incref(run->summary)))
        return EXIT_BAD_INPUT;
    if (isnan(score))
        problem_set(run->problem, "no mutant ran: each was invalid or unreached");
    else if (score < least)
        problem_set(run->problem, "the score is below --min-score %g", least);
    return isnan(score) ? EXIT_BAD_INPUT : score < least ? EXIT_FAILED : EXIT_PASSED;
}

static enum exit_status list_mutants(const struct mutants *mutants)
{
    for (const struct mutant *mutant = mutants->at; mutant < mutants->at + mutants->count; mutant++)
        if (mutant->programs.count)
            print_mutant(stdout, "", mutant->record);
    return EXIT_PASSED;
}

enum exit_status command_mutate(struct options *options, struct problem *problem)
{
    struct mutation run = {options, problem, .shown = json_object(), .started = now()};
    enum exit_status status = EXIT_BAD_INPUT;
    if (read_input(&run) && open_run(&run) &&
        survey_cases(&run.survey, &run.selection, run.baseline, &run.crew, problem) &&
        survey_reach(&run.survey, &run.crew, problem) &&
        mutants_choose(&run.mutants, &run.survey, &options->mutants, options->selection.seed,
                       problem))
        status = options->list ? list_mutants(&run.mutants) : measure(&run);
    if (status == EXIT_BAD_INPUT && interrupted()) {
        problem_set(problem, "interrupted after %lld of the mutants",
                    integer_field(run.summary, "total"));
        status = EXIT_INTERRUPTED;
    }
    crew_close(&run.crew);
    if (!reports_close(run.reports, problem))
        status = EXIT_BAD_INPUT;
    json_decref(run.hints);
    json_decref(options->mutants.survivors);
    json_decref(run.summary);
    json_decref(run.shown);
    mutants_free(&run.mutants);
    survey_free(&run.survey);
    rig_close(&run.rig);
    yaml_tree_free(run.our_reasons);
    yaml_tree_free(run.their_reasons);
    baseline_free(run.baseline);
    selection_free(&run.selection);
    return status;
}
