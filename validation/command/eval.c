/* `eval`: the arguments become a case whose values are the user's files. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "validation/case/keys_internal.h"
#include "validation/case/spelling.h"
#include "validation/command/evaluation.h"
#include "validation/support/interrupt.h"
#include "validation/support/npy.h"

/* The length of the NAME in NAME=FILE, or 0. A file whose name looks like that is ./a=b.npy. */
static size_t name_length(const char *argument)
{
    const size_t length = strspn(argument, "abcdefghijklmnopqrstuvwxyz0123456789_");
    return argument[length] == '=' ? length : 0;
}

/* Gives the tensors from `first` to `end` their files: the named ones, then the others in order. */
static bool assign_files(struct evaluation *e, const struct words *files, const char *flag,
                         int first, int end, struct problem *problem)
{
    for (int named = 1; named >= 0; named--)
        for (int i = 0; i < files->count; i++) {
            const size_t length = name_length(files->at[i]);
            if ((length > 0) != named)
                continue;
            int tensor = named ? tensor_named(e->op, files->at[i], length) : first;
            while (!named && tensor < end && e->files[tensor])
                tensor++;
            if (tensor >= first && tensor < end && !e->files[tensor]) {
                e->files[tensor] = files->at[i] + length + named;
                continue;
            }
            problem_set(problem, "%s %s: %s takes one %s for each of", flag, files->at[i],
                        e->op->name, flag);
            for (tensor = first; tensor < end; tensor++)
                problem_append(problem, "%s %s", tensor > first ? "," : "",
                               tensor_info(e->op, tensor)->name);
            return false;
        }
    return true;
}

/* The settings own their keys and values. */
static void add_setting(struct evaluation *e, char *key, char *value, const char *label)
{
    e->settings = resized(e->settings, (size_t)e->setting_count + 1, sizeof *e->settings);
    e->settings[e->setting_count++] = (struct setting){key, value, .label = label};
}

/* A case reads %XX in a path as one byte, but here a path is as the shell gave it. */
static char *file_value(const char *path)
{
    struct text value;
    fputc('@', text_open(&value));
    print_path(value.stream, path);
    return text_close(&value);
}

static bool add_argument(struct evaluation *e, const char *argument, struct problem *problem)
{
    const unsigned allowed = 1U << FIELD_ATTRIBUTE | 1U << FIELD_DTYPE | 1U << FIELD_SCALE |
                             1U << FIELD_ZERO | 1U << FIELD_AXIS | 1U << FIELD_VARIANT;
    const char *equals = strchr(argument, '=');
    if (!equals)
        return FAIL(problem, "\"%.80s\" is not key=value; files follow --in and --out", argument);
    char *name = must(strndup(argument, (size_t)(equals - argument)));
    add_setting(e, name, equals[1] == '@' ? file_value(equals + 2) : must(strdup(equals + 1)),
                NULL);
    struct key key;
    if (!key_parse(e->op, name, &key) || allowed >> key.field & 1)
        return true; /* case_read has the advice for an unknown key */
    if (key.field == FIELD_SHAPE && key.tensor >= e->op->input_count)
        return true; /* no file gives the shape of an output, and expand needs it */
    if (key.field == FIELD_PRESENCE)
        return FAIL(problem, "%s is a tensor; give its file as --%s %s=FILE.npy", name,
                    key.tensor < e->op->input_count ? "in" : "out", name);
    return FAIL(problem, "%s is a key for validate; eval takes shapes and values from its files",
                name);
}

static bool add_tensor(struct evaluation *e, int number, struct problem *problem)
{
    const tw_tensor_info *tensor = tensor_info(e->op, number);
    const bool input = number < e->op->input_count;
    const char *file = e->files[number];
    if (!file && !tensor->optional)
        return FAIL(problem, "%s needs --%s %s=FILE.npy", e->op->name, input ? "in" : "out",
                    tensor->name);
    if (!file)
        add_setting(e, must(strdup(tensor->name)), must(strdup("none")), NULL);
    else if (input)
        add_setting(e, formatted("%s.values", tensor->name), file_value(file), tensor->name);
    else if (tensor->optional)
        add_setting(e, must(strdup(tensor->name)), must(strdup("auto")), NULL);
    return true;
}

/* NumPy has neither the quantized types nor bf16, so a file cannot say that it holds one. */
static void advise_dtype(const struct test_case *c, struct problem *problem)
{
    const tw_dtype held = c->tensors[0].dtype;
    if (c->info->dtypes & TW_DTYPE_BIT(held))
        return;
    for (tw_dtype dtype = TW_BOOL; tw_dtype_describe(dtype); dtype++)
        if (c->info->dtypes & TW_DTYPE_BIT(dtype) && npy_dtype_for(dtype) == held)
            problem_append(problem, " (dtype=%s reads the file as that)",
                           tw_dtype_describe(dtype)->name);
}

static bool read_case(struct evaluation *e, const struct words *arguments, struct problem *problem)
{
    for (int i = 1; i < arguments->count; i++)
        if (!add_argument(e, arguments->at[i], problem))
            return false;
    for (int i = 0; tensor_info(e->op, i); i++)
        if (!add_tensor(e, i, problem))
            return false;
    const struct case_text text = {e->op, e->settings, .count = e->setting_count};
    if (!case_read(&text, 0, &e->c, problem))
        return false;
    if (e->c.kernel)
        return FAIL(problem, "eval runs twinop's own operators; `validate` takes kernel=");
    if (!case_check(&e->c, problem)) {
        advise_dtype(&e->c, problem);
        return false;
    }
    return !wants_all_variants(&e->c) || FAIL(problem, "eval runs one variant, not all");
}

static bool aim_results(struct evaluation *e, struct problem *problem)
{
    for (int i = 0; i < e->op->output_count; i++) {
        const char *name = e->files[e->op->input_count + i];
        if (name && !staged_aim(&e->results[i], name, problem))
            return false;
        for (int other = 0; name && other < i; other++)
            if (e->results[other].path && !strcmp(e->results[other].path, e->results[i].path))
                return FAIL(problem, "--out names %s twice", name);
    }
    return true;
}

static bool read_arguments(struct evaluation *e, const struct options *options,
                           struct problem *problem)
{
    if (!options->arguments.count)
        return FAIL(problem, "eval needs an operator; `twinop ops` lists them");
    e->op = find_operator(options->arguments.at[0], problem);
    if (!e->op)
        return false;
    if (!options->outputs.count)
        return FAIL(problem, "eval needs --out FILE.npy");
    const int inputs = e->op->input_count;
    return assign_files(e, &options->inputs, "--in", 0, inputs, problem) &&
           assign_files(e, &options->outputs, "--out", inputs, inputs + e->op->output_count,
                        problem) &&
           aim_results(e, problem) && read_case(e, &options->arguments, problem);
}

/* No signal may leave a temporary file, or some of the results without the others. To block them
 * would not do, as they would go to the driver's threads. */
static bool write_results(struct evaluation *e, struct problem *problem)
{
    interrupt_defer();
    signal(SIGTERM, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    for (int i = 0; i < e->op->output_count; i++) {
        struct staged *file = &e->results[i];
        if (!file->path)
            continue;
        if (!staged_open(file, problem))
            return false;
        npy_write(file->stream, &case_output(&e->c, i)->desc, e->elements[i].bytes);
        if (!staged_close(file, problem))
            return false;
    }
    if (interrupted())
        return FAIL(problem, "interrupted; nothing was written");
    for (int i = 0; i < e->op->output_count; i++)
        if (e->results[i].path && !staged_commit(&e->results[i], problem))
            return false;
    return true;
}

static void evaluation_free(struct evaluation *e)
{
    for (int i = 0; i < REF_MAX_OUTPUTS; i++)
        staged_discard(&e->results[i]);
    for (int i = 0; i < e->setting_count; i++) {
        free((char *)e->settings[i].key);
        free((char *)e->settings[i].value);
    }
    free(e->settings);
    evaluation_drop_results(e);
    case_free(&e->c);
}

enum exit_status command_eval(struct options *options, struct problem *problem)
{
    struct evaluation e = {0};
    enum exit_status status = read_arguments(&e, options, problem)
                                  ? evaluation_run(&e, &options->rig, problem)
                                  : EXIT_BAD_INPUT;
    if (status == EXIT_PASSED && !write_results(&e, problem))
        status = interrupted() ? EXIT_INTERRUPTED : EXIT_BAD_INPUT;
    evaluation_free(&e);
    return status;
}
