#include "validation/run/pass.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "validation/kernel/fit.h"
#include "validation/kernel/loan.h"
#include "validation/kernel/untried.h"
#include "validation/support/memory.h"

const struct user_kernel *borrower_of(const struct selection *selection,
                                      const struct dataset *dataset)
{
    return dataset_sweep(dataset, 0) || selection->options.lines.count ? NULL
                                                                       : dataset_kernel(dataset);
}

bool wants_op(const struct words *globs, const tw_op_info *op)
{
    bool wanted = !globs->count;
    for (int i = 0; i < globs->count; i++)
        wanted |= !fnmatch(globs->at[i], op->name, 0);
    return wanted;
}

static enum visit fail_at(struct pass *pass, int line)
{
    pass->failed = true;
    if (pass->borrower)
        return VISIT_STOP;
    if (pass->sweep)
        problem_prefix(pass->problem, "%s:%d", pass->sweep->file, line ? line : pass->sweep->line);
    else if (pass->options->lines.count > 1)
        problem_prefix(pass->problem, "--case %d of %d", pass->line + 1,
                       pass->options->lines.count);
    else
        problem_prefix(pass->problem, "--case");
    return VISIT_STOP;
}

static enum visit fail_in_case(struct pass *pass, const struct test_case *c, int line)
{
    char *text = case_line(c);
    problem_append(pass->problem, "\n  in the case: %.600s", text);
    free(text);
    return fail_at(pass, line);
}

static enum visit filter(struct pass *pass, const struct test_case *c)
{
    struct value value;
    if (!pass->sweep || !pass->sweep->where)
        return VISIT_TAKEN;
    if (!expression_evaluate(pass->sweep->where, case_lookup, c, &value, pass->problem))
        return fail_in_case(pass, c, pass->sweep->where_line);
    if (value.kind == VALUE_TEXT) {
        problem_set(pass->problem, "where gives text, not a truth value");
        return fail_in_case(pass, c, pass->sweep->where_line);
    }
    const bool kept = value.kind == VALUE_REAL ? value.real != 0 : value.integer != 0;
    return kept ? VISIT_TAKEN : VISIT_FILTERED;
}

bool in_shard(const struct selection_options *options, int64_t index)
{
    return index % options->shards == options->shard - 1;
}

static bool makes_up(const struct pass *pass, const struct test_case *c)
{
    enum { MOST_ELEMENTS = 1 << 20 };
    bool small = true;
    for (int i = 0; i < c->tensor_count; i++)
        small &= c->tensors[i].extent <= MOST_ELEMENTS;
    return small && untried_meets(pass->lacking, c);
}

static enum visit take(struct pass *pass, const struct test_case *c)
{
    if (pass->lacking && !makes_up(pass, c))
        return VISIT_TAKEN;
    const enum fit fit =
        c->kernel && pass->sweep ? kernel_fit(c, pass->borrower, pass->problem) : FIT_TAKEN;
    if (fit == FIT_LEFT_OUT) {
        if (pass->extras)
            extras_leave_out(pass->extras, c, pass->problem->text);
        *pass->problem->text = 0;
        return VISIT_TAKEN;
    }
    if (fit == FIT_BAD || !case_check(c, pass->problem))
        return fail_in_case(pass, c, 0);
    untried_remove(pass->untried, c);
    const int64_t index = pass->index++;
    if (pass->corners_only || (!pass->extras && !in_shard(pass->options, index)))
        return VISIT_TAKEN;
    char *line = case_line(c);
    const bool go_on =
        pass->visit(pass->user, &(struct selected){index, c, line, pass->sweep, pass->borrower});
    free(line);
    return go_on ? VISIT_TAKEN : VISIT_STOP;
}

static enum visit lend(struct pass *pass, const struct case_text *text)
{
    struct loan loan;
    struct test_case c = {0};
    const enum visit result = !loan_make(text, pass->borrower, pass->index, &loan) ? VISIT_TAKEN
                              : case_read(&loan.text, pass->options->seed, &c, pass->problem)
                                  ? take(pass, &c)
                                  : fail_at(pass, 0);
    case_free(&c);
    return result;
}

static bool is_wanted(const struct pass *pass, const tw_op_info *op)
{
    if (kernel_is_own(pass->borrower))
        op = pass->borrower->ops[0];
    return wants_op(&pass->options->ops, op) &&
           (!pass->borrower || kernel_serves(pass->borrower, op));
}

/* A sample is the same whatever --op or a kernel leaves out of it. */
static enum visit visit_text(void *user, const struct case_text *text)
{
    struct pass *pass = user;
    const bool wanted = is_wanted(pass, text->op);
    if (!wanted && !(pass->sweep && pass->sweep->where))
        return VISIT_TAKEN;
    struct test_case c;
    enum visit result = case_read(text, pass->options->seed, &c, pass->problem)
                            ? filter(pass, &c)
                            : fail_at(pass, c.bad_line);
    pass->filtered += result == VISIT_FILTERED && !pass->borrower;
    if (result == VISIT_FILTERED && wanted && c.kernel && pass->extras)
        extras_leave_out(pass->extras, &c, "the sweep's `where` is false");
    if (result == VISIT_TAKEN && wanted)
        result = pass->borrower ? lend(pass, text) : take(pass, &c);
    case_free(&c);
    return result;
}

/* Or a kernel would walk through the cases of every other operator. */
static bool wants_any(const struct pass *pass, const struct sweep *sweep)
{
    bool wanted = false;
    for (int i = 0; !wanted && sweep_op(sweep, i); i++)
        wanted = is_wanted(pass, sweep_op(sweep, i));
    return wanted;
}

static bool pass_dataset(const struct dataset *dataset, enum suite suite, struct pass *pass)
{
    const struct sweep *sweep = NULL;
    bool go_on = true;
    for (int i = 0; go_on && (sweep = dataset_sweep(dataset, i)); i++) {
        pass->sweep = sweep_describe(sweep);
        const bool in_suite =
            pass->lacking ? pass->sweep->suite == suite : pass->sweep->suite <= suite;
        if (in_suite && wants_any(pass, sweep))
            go_on = pass->corners_only ? sweep_each_corner(sweep, visit_text, pass)
                                       : sweep_each(sweep, pass->options->seed, visit_text, pass);
    }
    pass->sweep = NULL;
    return go_on;
}

bool pass_shelf(const struct shelf *shelf, enum suite suite, struct pass *pass)
{
    bool go_on = true;
    for (int i = 0; go_on && i < shelf->count; i++)
        go_on = pass_dataset(shelf->at[i], suite, pass);
    return go_on;
}

/* Each type is a build of our own kernels, so precommit lacks some that a borrower may list. */
static bool pass_loans(const struct selection *selection, struct pass *pass)
{
    const struct selection_options *options = &selection->options;
    const struct user_kernel *kernel = pass->borrower;
    const struct shelf *lent = &selection->lent[kernel_is_own(kernel)];
    pass->untried = must(json_object());
    for (int i = 0; i < kernel->op_count; i++)
        if (!options->timed && wants_op(&options->ops, kernel->ops[i]))
            untried_add(pass->untried, kernel, kernel->ops[i]);
    bool go_on = pass_shelf(lent, options->has_suite ? options->suite : SUITE_PRECOMMIT, pass);
    if (go_on && !options->has_suite && json_object_size(pass->untried)) {
        json_t *lacking = must(json_copy(pass->untried));
        pass->lacking = lacking;
        go_on = pass_shelf(lent, SUITE_NIGHTLY, pass);
        pass->lacking = NULL;
        json_decref(lacking);
    }
    if (pass->extras)
        extras_note_untried(pass->extras, kernel, pass->untried);
    json_decref(pass->untried);
    pass->untried = NULL;
    return go_on;
}

void make_pass(const struct selection *selection, struct pass *pass)
{
    const struct selection_options *options = &selection->options;
    bool go_on = true;
    for (int d = 0; go_on && d < selection->datasets.count; d++) {
        go_on = pass_dataset(selection->datasets.at[d], options->suite, pass);
        const struct user_kernel *kernel = dataset_kernel(selection->datasets.at[d]);
        if (kernel && pass->extras)
            extras_name(pass->extras, kernel);
        pass->borrower = borrower_of(selection, selection->datasets.at[d]);
        go_on = go_on && (!pass->borrower || pass_loans(selection, pass));
        pass->borrower = NULL;
    }
    for (pass->line = 0; go_on && pass->line < options->lines.count; pass->line++) {
        struct case_words words;
        go_on = (case_split(options->lines.at[pass->line], selection->kernel_of_lines, &words,
                            pass->problem)
                     ? visit_text(pass, &words.text)
                     : fail_at(pass, 0)) != VISIT_STOP;
        case_words_free(&words);
    }
}
