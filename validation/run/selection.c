#include "validation/run/selection.h"

#include <dirent.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "validation/support/memory.h"
#include "validation/support/random.h"
#include "validation/support/shipped.h"

static bool add_dataset(struct selection *selection, const char *path, bool shipped,
                        struct problem *problem)
{
    struct dataset *dataset = NULL;
    if (!(shipped ? dataset_read_shipped : dataset_read_file)(path, &dataset, problem))
        return false;
    selection->datasets = resized(selection->datasets, (size_t)selection->dataset_count + 1,
                                  sizeof(struct dataset *));
    selection->datasets[selection->dataset_count++] = dataset;
    return true;
}

/* Of a name within a folder. */
static bool is_dataset(const char *name)
{
    const char *extension = strrchr(name, '.');
    return *name != '.' && !strchr(name, '/') && extension &&
           (!strcasecmp(extension, ".yaml") || !strcasecmp(extension, ".yml")) &&
           strcmp(name, &TOLERANCES_FILE[strlen(SHIPPED_FOLDER)]) != 0;
}

static bool add_file(struct selection *selection, const char *path, struct problem *problem)
{
    if (add_dataset(selection, path, false, problem))
        return true;
    char *word = must(strndup(path, strcspn(path, " ")));
    if (access(path, F_OK) && (tw_op_find(word) || strchr(path, '=')))
        problem_append(problem, "; an operator follows --op, and a case, in quotes, --case");
    free(word);
    return false;
}

static bool add_path(struct selection *selection, const char *path, struct problem *problem)
{
    if (!strncmp(path, SHIPPED_PREFIX, strlen(SHIPPED_PREFIX))) {
        char *name = formatted("%s%s", SHIPPED_FOLDER, path + strlen(SHIPPED_PREFIX));
        const bool ok = add_dataset(selection, name, true, problem);
        free(name);
        return ok;
    }
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, NULL, alphasort), before = selection->dataset_count;
    if (count < 0)
        return add_file(selection, path, problem);
    bool ok = true;
    for (int i = 0; i < count; i++) {
        char *file =
            formatted("%s%s%s", path, strchr(path, 0)[-1] == '/' ? "" : "/", entries[i]->d_name);
        ok =
            ok && (!is_dataset(entries[i]->d_name) || add_dataset(selection, file, false, problem));
        free(file);
        free(entries[i]);
    }
    free(entries);
    return ok &&
           (selection->dataset_count > before || FAIL(problem, "%s holds no .yaml dataset", path));
}

static bool read_datasets(struct selection *selection, struct problem *problem)
{
    struct selection_options *options = &selection->options;
    for (int i = 0; i < options->paths.count; i++)
        if (!add_path(selection, options->paths.at[i], problem))
            return false;
    const bool named = options->paths.count || options->lines.count;
    if (!options->has_suite)
        options->suite = named ? SUITE_NIGHTLY : SUITE_PRECOMMIT;
    for (const struct shipped_file *file = shipped_files; !named && file->name; file++)
        if (is_dataset(file->name + strlen(SHIPPED_FOLDER)) &&
            !add_dataset(selection, file->name, true, problem))
            return false;
    return true;
}

/* One pass over the cases. */
struct pass {
    const struct selection_options *options;
    bool all_shards;
    selection_visitor visit;
    void *user;
    struct problem *problem;
    const struct sweep_info *sweep;
    int line; /* which --case it is, when there is no sweep */
    int64_t index, filtered;
    bool failed;
};

static bool wants_op(const struct words *globs, const tw_op_info *op)
{
    bool wanted = !globs->count;
    for (int i = 0; i < globs->count; i++)
        wanted |= !fnmatch(globs->at[i], op->name, 0);
    return wanted;
}

static enum visit fail_at(struct pass *pass, int line)
{
    pass->failed = true;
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

static bool in_shard(const struct selection_options *options, int64_t index)
{
    return index % options->shards == options->shard - 1;
}

static enum visit take(struct pass *pass, const struct test_case *c)
{
    if (!case_check(c, pass->problem))
        return fail_in_case(pass, c, 0);
    const int64_t index = pass->index++;
    if (!pass->all_shards && !in_shard(pass->options, index))
        return VISIT_TAKEN;
    char *line = case_line(c);
    const bool go_on = pass->visit(pass->user, &(struct selected){index, c, line, pass->sweep});
    free(line);
    return go_on ? VISIT_TAKEN : VISIT_STOP;
}

/* A sample is the same whatever --op leaves out of it. */
static enum visit visit_text(void *user, const struct case_text *text)
{
    struct pass *pass = user;
    const bool wanted = wants_op(&pass->options->ops, text->op);
    if (!wanted && !(pass->sweep && pass->sweep->where))
        return VISIT_TAKEN;
    struct test_case c;
    enum visit result = case_read(text, pass->options->seed, &c, pass->problem)
                            ? filter(pass, &c)
                            : fail_at(pass, c.bad_line);
    pass->filtered += result == VISIT_FILTERED;
    if (result == VISIT_TAKEN && wanted)
        result = take(pass, &c);
    case_free(&c);
    return result;
}

static void make_pass(const struct selection *selection, struct pass *pass)
{
    const struct selection_options *options = &selection->options;
    bool go_on = true;
    for (int d = 0; d < selection->dataset_count; d++) {
        const struct sweep *sweep = NULL;
        for (int i = 0; go_on && (sweep = dataset_sweep(selection->datasets[d], i)); i++) {
            pass->sweep = sweep_describe(sweep);
            if (pass->sweep->suite <= options->suite)
                go_on = sweep_each(sweep, options->seed, visit_text, pass);
        }
    }
    pass->sweep = NULL;
    for (pass->line = 0; go_on && pass->line < options->lines.count; pass->line++) {
        struct case_words words;
        go_on = (case_split(options->lines.at[pass->line], &words, pass->problem)
                     ? visit_text(pass, &words.text)
                     : fail_at(pass, 0)) != VISIT_STOP;
        case_words_free(&words);
    }
}

static bool count_case(void *user, const struct selected *selected)
{
    struct selection *selection = user;
    selection->total++;
    selection->in_shard += in_shard(&selection->options, selected->index);
    selection->hash = random_fold(selection->hash, selected->line, strlen(selected->line));
    return true;
}

static bool check_globs(const struct words *globs, struct problem *problem)
{
    for (int i = 0; i < globs->count; i++) {
        tw_opcode code = 1;
        while (tw_op_describe(code) &&
               !wants_op(&(struct words){1, &globs->at[i]}, tw_op_describe(code)))
            code++;
        if (!tw_op_describe(code) && !find_operator(globs->at[i], problem))
            return FAIL_AT(problem, "--op matches nothing");
    }
    return true;
}

static bool check_size(const struct selection *selection, struct problem *problem)
{
    uint64_t most = 0;
    for (int d = 0; d < selection->dataset_count; d++) {
        const struct sweep *sweep = NULL;
        for (int i = 0; (sweep = dataset_sweep(selection->datasets[d], i)); i++) {
            const struct sweep_info *info = sweep_describe(sweep);
            most += info->suite <= selection->options.suite ? sweep_most_cases(sweep) : 0;
            if (most > MAX_RUN_CASES)
                return FAIL(problem, "%s:%d: this sweep takes the run past its limit of %d cases",
                            info->file, info->line, MAX_RUN_CASES);
        }
    }
    return true;
}

bool selection_open(const struct selection_options *options, struct selection *selection,
                    struct problem *problem)
{
    *selection = (struct selection){.options = *options};
    if (!check_globs(&options->ops, problem) || !read_datasets(selection, problem) ||
        !check_size(selection, problem))
        return false;
    struct pass pass = {&selection->options, true, count_case, selection, .problem = problem};
    make_pass(selection, &pass);
    if (pass.failed || selection->total)
        return !pass.failed;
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
    struct pass pass = {&selection->options, false, visit, user, .problem = problem};
    make_pass(selection, &pass);
    return !pass.failed;
}

void selection_free(struct selection *selection)
{
    for (int i = 0; i < selection->dataset_count; i++)
        dataset_free(selection->datasets[i]);
    free(selection->datasets);
}
