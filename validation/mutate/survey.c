#include "validation/mutate/survey.h"

#include <stdlib.h>

#include "validation/mutate/host.h"
#include "validation/mutate/reach.h"
#include "validation/report/progress.h"
#include "validation/run/pool.h"
#include "validation/support/clock.h"
#include "validation/support/interrupt.h"

struct clean_run {
    struct survey *survey;
    const struct rig *rig;
    struct problem *problem;
    struct pool *pool;
    json_t *numbers; /* of the programs, by key */
    double started;
};

/* Room for one more. */
static void *grown(void *array, int count, size_t size)
{
    return count & (count - 1) ? array : resized(array, count ? 2 * (size_t)count : 1, size);
}

void numbers_add(struct numbers *numbers, int number)
{
    numbers->at = grown(numbers->at, numbers->count, sizeof number);
    numbers->at[numbers->count++] = number;
}

bool numbers_hold(const struct numbers *numbers, int count, int number)
{
    for (int i = 0; i < count; i++)
        if (numbers->at[i] == number)
            return true;
    return false;
}

static bool add_witness(struct clean_run *run, const struct test_case *c,
                        const struct sweep_info *sweep)
{
    struct survey *survey = run->survey;
    const int number = survey->witness_count;
    survey->witnesses = grown(survey->witnesses, survey->witness_count++, sizeof(struct witness));
    survey->witnesses[number] = (struct witness){
        case_line(c), sweep, trial_footprint(&run->rig->device, c), c->no_tails, 0};
    return pool_add(run->pool,
                    &(struct selected){number, c, survey->witnesses[number].line, sweep, NULL});
}

/* Each variant is a program of its own, and a mutant is to need no more builds than kill it. */
static bool add_case(void *user, const struct selected *selected)
{
    struct clean_run *run = user;
    struct test_case one = *selected->c;
    if (one.refuse != TW_OK)
        return true;
    if (!wants_all_variants(&one) || one.kernel || run->rig->foreign)
        return add_witness(run, &one, selected->sweep);
    bool ok = true;
    for (int i = 0; ok && (one.variant = tw_op_variant(one.op.code, i)); i++)
        ok = add_witness(run, &one, selected->sweep);
    return ok;
}

static struct program *program_for(struct clean_run *run, const char *key)
{
    struct survey *survey = run->survey;
    if (!json_object_get(run->numbers, key)) {
        json_object_set_new(run->numbers, key, json_integer(survey->program_count));
        survey->programs = grown(survey->programs, survey->program_count, sizeof(struct program));
        survey->programs[survey->program_count++] =
            (struct program){must(strdup(key)), .kernels = json_object()};
    }
    return &survey->programs[integer_field(run->numbers, key)];
}

static bool note_case(void *user, json_t *record)
{
    struct clean_run *run = user;
    const int number = (int)integer_field(record, "index");
    const enum status status = status_of(record);
    const char *key = NULL;
    json_t *kernels = NULL;
    run->survey->witnesses[number].effort = number_field(record, "effort");
    run->survey->excused += status == STATUS_XFAIL;
    json_object_foreach (status_passes(status) ? json_object_get(record, "programs") : NULL, key,
                         kernels) {
        struct program *program = program_for(run, key);
        json_object_update(program->kernels, kernels);
        numbers_add(&program->witnesses, number);
    }
    if (status_fails(status))
        problem_set(run->problem,
                    "a case fails with no mutant, so mend it or list it in a --baseline: %s\n%s",
                    text_field(record, "reason"), text_field(record, "command"));
    json_decref(record);
    return !status_fails(status);
}

static void show_progress(void *user, int64_t done, int64_t failed)
{
    const struct clean_run *run = user;
    progress_show(done, run->survey->witness_count, failed, now() - run->started);
}

bool survey_cases(struct survey *survey, const struct selection *selection,
                  const struct baseline *baseline, const struct crew *crew, struct problem *problem)
{
    struct clean_run run = {survey, crew->rig, problem, .numbers = json_object(), .started = now()};
    run.pool = pool_new(&(struct pool_setup){crew->rig, baseline, NULL, crew->count, note_case,
                                             show_progress, .user = &run});
    bool ok = selection_each(selection, add_case, &run, problem) && pool_finish(run.pool);
    progress_clear();
    if (ok && pool_finding(run.pool))
        ok = FAIL(problem, "%s", json_string_value(pool_finding(run.pool)));
    pool_free(run.pool);
    json_decref(run.numbers);
    return ok && (survey->program_count ||
                  FAIL(problem, "no case ran an OpenCL kernel, so there is nothing to mutate"));
}

static int origin_for(struct survey *survey, const char *key, const char *text)
{
    for (int i = 0; i < survey->origin_count; i++)
        if (!strncmp(survey->origins[i].key, key, SOURCE_KEY_LENGTH))
            return i;
    survey->origins = grown(survey->origins, survey->origin_count, sizeof(struct origin));
    struct origin *origin = &survey->origins[survey->origin_count];
    *origin = (struct origin){must(strndup(key, SOURCE_KEY_LENGTH)), .text = must(strdup(text))};
    tokens_read(origin->text, &origin->tokens);
    return survey->origin_count++;
}

static bool read_probe(struct survey *survey, struct program *program, const json_t *answer,
                       struct problem *problem)
{
    char *log = must(json_dumps(answer, 0));
    if (json_object_get(answer, "source")) {
        program->origin = origin_for(survey, program->key, text_field(answer, "source"));
        program->reached = find_reach(&survey->origins[program->origin].tokens, options_of(program),
                                      log, program->kernels);
    }
    free(log);
    return program->reached ||
           FAIL(problem, "the compiler did not tell which branches it takes with \"%s\": %s",
                options_of(program), text_field(answer, "reason"));
}

static json_t *probe_request(const struct survey *survey, const struct program *program)
{
    const struct witness *least = &survey->witnesses[*program->witnesses.at];
    for (int i = 0; i < program->witnesses.count; i++)
        if (survey->witnesses[program->witnesses.at[i]].bytes.host < least->bytes.host)
            least = &survey->witnesses[program->witnesses.at[i]];
    return json_pack("{ss ss}", "line", least->line, "probe", program->key);
}

bool survey_reach(struct survey *survey, struct crew *crew, struct problem *problem)
{
    struct program *probed[MAX_WORKERS] = {0};
    int sent = 0, done = 0;
    bool ok = true;
    while (ok && done < survey->program_count && !interrupted()) {
        for (int i = 0; i < crew->count && sent < survey->program_count; i++)
            if (!probed[i]) {
                probed[i] = &survey->programs[sent++];
                crew_send(crew, i, probe_request(survey, probed[i]));
            }
        crew_wait(crew);
        for (int i = 0; ok && i < crew->count && !interrupted(); i++) {
            json_t *answer = probed[i] ? crew_collect(crew, i) : NULL;
            if (!answer)
                continue;
            ok = read_probe(survey, probed[i], answer, problem);
            json_decref(answer);
            probed[i] = NULL;
            done++;
        }
    }
    return ok && !interrupted();
}

void survey_free(struct survey *survey)
{
    for (int i = 0; i < survey->witness_count; i++)
        free(survey->witnesses[i].line);
    for (struct origin *at = survey->origins; at < survey->origins + survey->origin_count; at++) {
        tokens_free(&at->tokens);
        free(at->key);
        free(at->text);
    }
    for (struct program *at = survey->programs; at < survey->programs + survey->program_count;
         at++) {
        free(at->key);
        json_decref(at->kernels);
        free(at->reached);
        free(at->witnesses.at);
        free(at->killers.at);
    }
    free(survey->witnesses);
    free(survey->origins);
    free(survey->programs);
}
