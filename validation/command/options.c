#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "validation/case/spelling.h"
#include "validation/command/command.h"
#include "validation/support/memory.h"

enum flag {
    SUITE,
    OP,
    CASE,
    SEED,
    SHARD,
    LIST,
    REPORT,
    IN,
    OUT,
    DEVICE,
    BACKEND,
    JUDGE,
    BUILD_OPTIONS,
    CACHE,
    NO_SKIPS,
    JSON,
    HELP,
    FLAG_COUNT
};

enum { RUNS = VALIDATE | BENCH, ALL = RUNS | DEVICES | OPS | EVAL };

static const struct {
    const char *name, *argument;
    unsigned commands;
    const char *help;
} flags[FLAG_COUNT] = {
    [SUITE] = {"suite", "S", RUNS, "smoke, precommit or nightly; each includes those before it"},
    [OP] = {"op", "GLOB", RUNS, "only these operators (may be repeated)"},
    [CASE] = {"case", "LINE", RUNS, "a case, like 'greater dtype=f32 shape=4x3' (may be repeated)"},
    [SEED] = {"seed", "N", RUNS, "for samples, and for cases that have none (default 0)"},
    [SHARD] = {"shard", "I/N", RUNS, "every Nth case, from the Ith"},
    [LIST] = {"list", NULL, RUNS, "print the case lines, and run nothing"},
    [REPORT] = {"report", "FILE", RUNS, "write FILE.jsonl or FILE.tap (may be repeated)"},
    [IN] = {"in", "[NAME=]FILE", EVAL,
            "an input, as .npy; unnamed ones go in the operator's order"},
    [OUT] = {"out", "[NAME=]FILE", EVAL, "an output, likewise; only those given are computed"},
    [DEVICE] = {"device", "D", RUNS | EVAL, "an index, gpu, cpu, reference, or part of a name"},
    [BACKEND] = {"backend", "B", RUNS | EVAL, "what runs the operators: opencl"},
    [JUDGE] = {"judge", "J", RUNS, "strict (the default) or standard"},
    [BUILD_OPTIONS] = {"build-options", "TEXT", RUNS | EVAL, "added to those of every kernel"},
    [CACHE] = {"cache", NULL, RUNS,
               "use stored program binaries, in place of building from source"},
    [NO_SKIPS] = {"no-skips", NULL, RUNS, "a skipped case fails the run"},
    [JSON] = {"json", NULL, DEVICES | OPS, "print a JSON array"},
    [HELP] = {"help", NULL, ALL, "print this"},
};

void options_print_help(enum command command)
{
    for (int i = 0; i < FLAG_COUNT; i++)
        if (flags[i].commands & command)
            printf("  --%s %-*s %s\n", flags[i].name, 19 - (int)strlen(flags[i].name),
                   flags[i].argument ? flags[i].argument : "", flags[i].help);
}

static void add_word(struct words *words, const char *word)
{
    words->at = resized(words->at, (size_t)words->count + 1, sizeof *words->at);
    words->at[words->count++] = word;
}

static bool read_shard(const char *text, struct selection_options *selection,
                       struct problem *problem)
{
    char *first = must(strdup(text)), *second = first;
    strsep(&second, "/");
    const bool ok = second && read_integer(second, 1, MAX_RUN_CASES, &selection->shards, problem) &&
                    read_integer(first, 1, selection->shards, &selection->shard, problem);
    free(first);
    return ok || FAIL(problem, "\"%.80s\" is not I/N with I from 1 to N, like 2/4", text);
}

static bool read_flag(enum flag flag, const char *text, struct options *options,
                      struct problem *problem)
{
    static const char *const judges[] = {"strict", "standard", NULL};
    struct selection_options *selection = &options->selection;
    struct words *const lists[FLAG_COUNT] = {[OP] = &selection->ops,
                                             [CASE] = &selection->lines,
                                             [REPORT] = &options->reports,
                                             [IN] = &options->inputs,
                                             [OUT] = &options->outputs};
    const char **const texts[FLAG_COUNT] = {[DEVICE] = &options->backend.device,
                                            [BACKEND] = &options->backend_name,
                                            [BUILD_OPTIONS] = &options->backend.build_options};
    bool *const switches[FLAG_COUNT] = {
        [SUITE] = &selection->has_suite, [LIST] = &options->list, [CACHE] = &options->backend.cache,
        [NO_SKIPS] = &options->no_skips, [JSON] = &options->json, [HELP] = &options->help};
    if (lists[flag])
        add_word(lists[flag], text);
    if (texts[flag])
        *texts[flag] = text;
    if (switches[flag])
        *switches[flag] = true;
    int judge = options->standard_judge;
    const bool ok = flag == SUITE   ? suite_from_name(text, &selection->suite, problem)
                    : flag == SEED  ? read_seed(text, &selection->seed, problem)
                    : flag == SHARD ? read_shard(text, selection, problem)
                                    : flag != JUDGE || read_word(text, judges, &judge, problem);
    options->standard_judge = judge;
    return ok || FAIL_AT(problem, "--%s", flags[flag].name);
}

static bool unknown_option(enum command command, const char *name, const char *typed,
                           struct problem *problem)
{
    struct suggestion suggestion = suggestion_for(typed);
    for (int i = 0; i < FLAG_COUNT; i++) {
        char flag[sizeof suggestion.nearest];
        snprintf(flag, sizeof flag, "--%s", flags[i].name);
        if (flags[i].commands & command)
            suggestion_consider(&suggestion, flag);
    }
    problem_set(problem, "unknown option \"%.80s\"", typed);
    suggestion_append(&suggestion, problem);
    problem_append(problem, "; see `twinop %s --help`", name);
    return false;
}

bool options_read(enum command command, int argc, char *argv[], struct options *options,
                  struct problem *problem)
{
    enum { PLAIN_ARGUMENT = 1, FIRST_FLAG = 256 };
    struct option known[FLAG_COUNT + 1] = {0}, *next = known;
    for (int i = 0; i < FLAG_COUNT; i++)
        if (flags[i].commands & command)
            *next++ =
                (struct option){flags[i].name, flags[i].argument != NULL, NULL, FIRST_FLAG + i};
    *options = (struct options){.selection = {.shard = 1, .shards = 1}};
    for (int at = optind, found; (found = getopt_long(argc, argv, "-:h", known, NULL)) != -1;
         at = optind) {
        if (found == ':')
            return FAIL(problem, "%.80s needs a value", argv[at]);
        if (found == '?')
            return unknown_option(command, argv[0], argv[at], problem);
        if (found == PLAIN_ARGUMENT)
            add_word(&options->arguments, optarg);
        else if (!read_flag(found == 'h' ? HELP : found - FIRST_FLAG, optarg, options, problem))
            return false;
    }
    while (optind < argc)
        add_word(&options->arguments, argv[optind++]);
    return true;
}

void options_free(struct options *options)
{
    const struct words *lists[] = {&options->arguments,       &options->selection.ops,
                                   &options->selection.lines, &options->reports,
                                   &options->inputs,          &options->outputs};
    for (int i = 0; i < COUNT(lists); i++)
        free(lists[i]->at);
}
