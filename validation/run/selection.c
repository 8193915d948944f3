#include "validation/run/selection.h"

#include <inttypes.h>
#include <string.h>

#include "validation/kernel/kernel.h"
#include "validation/run/pass.h"
#include "validation/support/random.h"
#include "validation/support/shipped.h"

static bool fetch_loans(struct selection *selection, const struct user_kernel *borrower,
                        struct problem *problem)
{
    const bool timed = selection->options.timed && !selection->options.has_suite;
    if (!borrower || selection->lent[kernel_is_own(borrower)].count)
        return true;
    if (kernel_is_own(borrower))
        return shelf_add(&selection->lent[true],
                         timed ? SHIPPED_PREFIX "bench/own.yaml" : SHIPPED_PREFIX "own/any.yaml",
                         problem);
    return timed ? shelf_add(&selection->lent[false], SHIPPED_PREFIX "bench/kernels.yaml", problem)
                 : shelf_add_shipped(&selection->lent[false], problem);
}

static bool read_datasets(struct selection *selection, struct problem *problem)
{
    struct selection_options *options = &selection->options;
    const bool named = options->paths.count || options->lines.count;
    if (!options->has_suite)
        options->suite = named ? SUITE_NIGHTLY : SUITE_PRECOMMIT;
    if (!named)
        return shelf_add_shipped(&selection->datasets, problem);
    for (int i = 0; i < options->paths.count; i++)
        if (!shelf_add(&selection->datasets, options->paths.at[i], problem))
            return false;
    for (int i = 0; i < selection->datasets.count; i++) {
        const struct user_kernel *kernel = dataset_kernel(selection->datasets.at[i]);
        if (kernel && selection->kernel_of_lines && options->lines.count)
            return FAIL(
                problem,
                "--case would fit both %s and %s; name only one, or write kernel=FILE in the line",
                selection->kernel_of_lines->path, kernel->path);
        selection->kernel_of_lines = kernel ? kernel : selection->kernel_of_lines;
        if (!fetch_loans(selection, borrower_of(selection, selection->datasets.at[i]), problem))
            return false;
    }
    return true;
}

static bool count_case(void *user, const struct selected *selected)
{
    struct selection *selection = user;
    selection->total++;
    selection->in_shard += in_shard(&selection->options, selected->index);
    selection->hash = random_fold(selection->hash, selected->line, strlen(selected->line));
    if (selected->c->kernel)
        selection->hash = random_at(selection->hash, selected->c->kernel->hash);
    extras_add(&selection->extras, selected->c, selected->line);
    return true;
}

static bool check_globs(const struct selection *selection, struct problem *problem)
{
    const struct words *globs = &selection->options.ops;
    for (int i = 0; i < globs->count; i++) {
        const struct words glob = {1, &globs->at[i]};
        bool found = false;
        for (tw_opcode code = 1; tw_op_describe(code); code++)
            found |= wants_op(&glob, tw_op_describe(code));
        for (int d = 0; d < selection->datasets.count; d++) {
            const struct user_kernel *kernel = dataset_kernel(selection->datasets.at[d]);
            found |= kernel && wants_op(&glob, kernel->ops[0]);
        }
        if (!found && !find_operator(globs->at[i], problem))
            return FAIL_AT(problem, "--op matches nothing");
    }
    return true;
}

/* It takes seconds to make a million cases, so a large run first tries those that are the most
 * likely to be misspelt or past a limit. */
static bool check_size(const struct selection *selection, struct problem *problem)
{
    enum { MANY_CASES = 20000 };
    uint64_t most = 0;
    for (int d = 0; d < selection->datasets.count; d++) {
        const struct sweep *sweep = NULL;
        for (int i = 0; (sweep = dataset_sweep(selection->datasets.at[d], i)); i++) {
            const struct sweep_info *info = sweep_describe(sweep);
            most += info->suite <= selection->options.suite ? sweep_most_cases(sweep) : 0;
            if (most > MAX_RUN_CASES)
                return FAIL(problem, "%s:%d: this sweep takes the run past its limit of %d cases",
                            info->file, info->line, MAX_RUN_CASES);
        }
    }
    struct pass pass = {&selection->options, .problem = problem, .corners_only = true};
    return most < MANY_CASES || !selection->options.paths.count ||
           pass_shelf(&selection->datasets, selection->options.suite, &pass);
}

bool selection_open(const struct selection_options *options, struct selection *selection,
                    struct problem *problem)
{
    *selection = (struct selection){.options = *options};
    if (!read_datasets(selection, problem) || !check_globs(selection, problem) ||
        !check_size(selection, problem))
        return false;
    struct pass pass = {&selection->options, &selection->extras, count_case, selection,
                        .problem = problem};
    make_pass(selection, &pass);
    if (pass.failed || !extras_check(&selection->extras, problem))
        return false;
    if (selection->total)
        return true;
    problem_set(problem, "no case is selected");
    for (int i = 0; i < options->paths.count; i++)
        problem_append(problem, "%s %s", i ? "," : " from", options->paths.at[i]);
    for (int i = 0; i < options->ops.count; i++)
        problem_append(problem, " with --op %s", options->ops.at[i]);
    if (options->has_suite)
        problem_append(problem, " in the suite %s", suite_name(options->suite));
    if (pass.filtered)
        problem_append(problem, "; `where` left out %" PRId64, pass.filtered);
    return false;
}

bool selection_each(const struct selection *selection, selection_visitor visit, void *user,
                    struct problem *problem)
{
    struct pass pass = {&selection->options, NULL, visit, user, .problem = problem};
    make_pass(selection, &pass);
    return !pass.failed;
}

void selection_free(struct selection *selection)
{
    shelf_free(&selection->datasets);
    shelf_free(&selection->lent[false]);
    shelf_free(&selection->lent[true]);
    extras_free(&selection->extras);
}
