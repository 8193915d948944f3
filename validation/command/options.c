#include <getopt.h>
#include <stddef.h>
#include <stdlib.h>

#include "validation/case/spelling.h"
#include "validation/command/command.h"
#include "validation/worker/worker.h"

enum { MOST_REPEATS = 1000000, MOST_SECONDS = 1000000 };

/* Reads a flag's argument into its place in struct options. */
typedef bool flag_reader(const char *text, void *place, struct problem *problem);

static bool as_switch(const char *text, void *place, struct problem *problem)
{
    (void)text, (void)problem;
    return *(bool *)place = true;
}

static bool as_text(const char *text, void *place, struct problem *problem)
{
    (void)problem;
    *(const char **)place = text;
    return true;
}

static bool as_word(const char *text, void *place, struct problem *problem)
{
    struct words *words = place;
    words->at = resized(words->at, (size_t)words->count + 1, sizeof *words->at);
    return as_text(text, &words->at[words->count++], problem);
}

static bool as_suite(const char *text, void *place, struct problem *problem)
{
    struct selection_options *selection = place;
    selection->has_suite = true;
    return suite_from_name(text, &selection->suite, problem);
}

static bool as_seed(const char *text, void *place, struct problem *problem)
{
    return read_seed(text, place, problem);
}

static bool as_shard(const char *text, void *place, struct problem *problem)
{
    struct selection_options *selection = place;
    char *first = must(strdup(text)), *second = first;
    strsep(&second, "/");
    const bool ok = second && read_integer(second, 1, MAX_RUN_CASES, &selection->shards, problem) &&
                    read_integer(first, 1, selection->shards, &selection->shard, problem);
    free(first);
    return ok || FAIL(problem, "\"%.80s\" is not I/N with I from 1 to N, like 2/4", text);
}

static bool as_judge(const char *text, void *place, struct problem *problem)
{
    static const char *const judges[] = {"strict", "standard", NULL};
    int judge = 0;
    const bool ok = read_word(text, judges, &judge, problem);
    *(enum judge_choice *)place = judge ? JUDGE_STANDARD : JUDGE_STRICT;
    return ok;
}

static bool read_count(const char *text, int most, int *count, struct problem *problem)
{
    int64_t number = 0;
    const bool ok = read_integer(text, 1, most, &number, problem);
    *count = (int)number;
    return ok;
}

static bool as_jobs(const char *text, void *place, struct problem *problem)
{
    return read_count(text, MAX_WORKERS, place, problem);
}

static bool as_repeats(const char *text, void *place, struct problem *problem)
{
    return read_count(text, MOST_REPEATS, place, problem);
}

static bool as_count(const char *text, void *place, struct problem *problem)
{
    return read_count(text, INT32_MAX, place, problem);
}

static bool as_kind(const char *text, void *place, struct problem *problem)
{
    int kind = 0;
    const bool ok = read_word(text, bug_names, &kind, problem);
    *(unsigned *)place |= 1U << kind;
    return ok;
}

static bool as_percent(const char *text, void *place, struct problem *problem)
{
    return (read_amount(text, place, problem) && *(double *)place <= 100) ||
           FAIL(problem, "\"%.80s\" is not a number from 0 to 100, like 95", text);
}

static bool as_seconds(const char *text, void *place, struct problem *problem)
{
    return (read_amount(text, place, problem) && *(double *)place <= MOST_SECONDS) ||
           FAIL(problem, "\"%.80s\" is not a number of seconds up to %d, like 90 or 2.5", text,
                MOST_SECONDS);
}

static bool as_timeout(const char *text, void *place, struct problem *problem)
{
    return as_seconds(text, place, problem) &&
           (*(double *)place > 0 || FAIL(problem, "it must be more than 0 seconds"));
}

enum {
    RUNS = VALIDATE | BENCH | TUNE,
    TRIES = RUNS | SHRINK | REPRO,
    ALL = TRIES | DEVICES | OPS | EVAL | REPORT | MUTATE | NEW,
    RECALLED = 1 << 16 /* by --resume */
};

#define AT(member) offsetof(struct options, member)

static const struct flag {
    const char *name, *argument;
    unsigned long commands;
    flag_reader *read;
    size_t place;
    const char *help;
    char letter;
} flags[] = {
    {"suite", "S", RUNS | MUTATE | RECALLED, as_suite, AT(selection),
     .help = "smoke, precommit or nightly; each includes those before it"},
    {"op", "GLOB", RUNS | MUTATE | RECALLED, as_word, AT(selection.ops),
     .help = "only these operators (may be repeated)"},
    {"case", "LINE", RUNS | MUTATE | RECALLED, as_word, AT(selection.lines),
     .help = "a case, like 'greater dtype=f32 shape=4x3' (may be repeated)"},
    {"seed", "N", TRIES | MUTATE | RECALLED, as_seed, AT(selection.seed),
     .help = "for samples, and for cases that have none (default 0)"},
    {"shard", "I/N", RUNS | RECALLED, as_shard, AT(selection),
     .help = "every Nth case, from the Ith"},
    {"list", NULL, RUNS, as_switch, AT(list), .help = "print the case lines, and run nothing"},
    {"report", "FILE", RUNS | REPORT, as_word, AT(reports),
     .help = "write FILE.jsonl, .tap, .xml (JUnit) or .html (may be repeated)"},
    {"resume", "FILE", RUNS, as_text, AT(resume), .help = "continue the run of this .jsonl report"},
    {"against", "FILE", REPORT, as_text, AT(against),
     .help = "show what has changed since this .jsonl report"},
    {"write-baseline", "FILE", REPORT, as_text, AT(write_baseline),
     .help = "list the failures in this baseline"},
    {"in", "[NAME=]FILE", EVAL, as_word, AT(inputs),
     .help = "an input, as .npy; unnamed ones go in the operator's order"},
    {"out", "[NAME=]FILE", EVAL, as_word, AT(outputs),
     .help = "an output, likewise; only those given are computed"},
    {"output", "DIR", REPRO, as_text, AT(directory), "where repro.c goes; -o for short", 'o'},
    {"output", "DIR", NEW, as_text, AT(directory), "where the files go; -o for short", 'o'},
    {"device", "D", TRIES | MUTATE | EVAL | RECALLED, as_text, AT(rig.backend.device),
     .help = "an index, gpu, cpu, reference, or part of a name"},
    {"backend", "B", TRIES | MUTATE | EVAL | DEVICES | RECALLED, as_text, AT(rig.backend_name),
     .help = "what runs the operators: opencl, gles, or a plug-in's name or path"},
    {"judge", "J", TRIES | MUTATE | RECALLED, as_judge, AT(rig.judge),
     .help = "strict (the default for our kernels) or standard (for others)"},
    {"build-options", "TEXT", TRIES | MUTATE | EVAL | RECALLED, as_text,
     AT(rig.backend.build_options), .help = "added to those of every kernel"},
    {"cache", NULL, (TRIES & ~TUNE) | RECALLED, as_switch, AT(rig.backend.cache),
     .help = "use stored program binaries and the usual tuning file"},
    {"tuning", "FILE", (TRIES & ~TUNE) | EVAL | RECALLED, as_text, AT(rig.backend.tuning),
     .help = "use this file of `twinop tune`"},
    {"tuning", "FILE", TUNE | RECALLED, as_text, AT(tuned),
     .help = "where the results go (default: the file that the library loads)"},
    {"jobs", "N", VALIDATE | MUTATE, as_jobs, AT(jobs),
     .help = "worker processes (default: as cores and memory allow)"},
    {"jobs", "N", BENCH, as_jobs, AT(jobs),
     .help = "workers, which take turns on a GPU and judge side by side (default 1)"},
    {"timeout", "SECONDS", TRIES | MUTATE | DEVICES | RECALLED, as_timeout, AT(rig.timeout),
     .help = "for each build and each run (default: 60, more for large cases)"},
    {"repeat", "N", VALIDATE | SHRINK | REPRO | RECALLED, as_repeats, AT(rig.repeat),
     .help = "run each case N times, to find races"},
    {"baseline", "FILE", RUNS | MUTATE | RECALLED, as_word, AT(baselines),
     .help = "known failures, which do not fail the run (may be repeated)"},
    {"shrink-time", "SECONDS", VALIDATE | SHRINK | RECALLED, as_seconds, AT(shrink_time),
     .help = "the most to spend on shrinking (default: 60, or 5 after your kernel; 0 for none)"},
    {"no-skips", NULL, RUNS | REPORT | RECALLED, as_switch, AT(no_skips),
     .help = "a skipped case fails the run"},
    {"no-xpass", NULL, RUNS | REPORT | RECALLED, as_switch, AT(no_xpass),
     .help = "a known failure that passes fails the run"},
    {"file", "GLOB[:LINES]", MUTATE | RECALLED, as_word, AT(mutants.files),
     .help = "only mutants there, like 'row.cl:10-20' (may be repeated)"},
    {"kind", "K", MUTATE | RECALLED, as_kind, AT(mutants.kinds),
     .help = "only mutants of this kind, like barrier (may be repeated)"},
    {"sample", "N", MUTATE | RECALLED, as_count, AT(mutants.sample),
     .help = "only N of the mutants that are reached, picked by --seed"},
    {"list", NULL, MUTATE, as_switch, AT(list),
     .help = "print the mutants that are reached, and run none"},
    {"max-cases", "N", MUTATE | RECALLED, as_count, AT(max_cases),
     .help = "a mutant that passes N cases counts as a survivor"},
    {"hints", "FILE", MUTATE | RECALLED, as_word, AT(hints),
     .help = "an earlier report, whose killers are tried first (may be repeated)"},
    {"survivors-of", "FILE", MUTATE | RECALLED, as_word, AT(survivors_of),
     .help = "only the mutants that survived in this report (may be repeated)"},
    {"min-score", "PERCENT", MUTATE | RECALLED, as_percent, AT(min_score),
     .help = "a lower score fails the run"},
    {"reasons", "FILE", MUTATE | RECALLED, as_text, AT(reasons),
     .help = "why some mutants survive, to be shown beside them"},
    {"report", "FILE", MUTATE, as_word, AT(reports), .help = "write FILE.jsonl (may be repeated)"},
    {"json", NULL, DEVICES | OPS, as_switch, AT(json), .help = "print a JSON array"},
    {"markdown", NULL, OPS, as_switch, AT(markdown),
     .help = "print tables, as in docs/operators.md"},
    {"help", NULL, ALL, as_switch, AT(help), "print this", 'h'},
};

enum { FLAG_COUNT = COUNT(flags) };

void options_print_help(enum command command)
{
    for (int i = 0; i < FLAG_COUNT; i++)
        if (flags[i].commands & command)
            printf("  --%s %-*s %s\n", flags[i].name, 19 - (int)strlen(flags[i].name),
                   flags[i].argument ? flags[i].argument : "", flags[i].help);
}

static bool read_flag(int number, const char *text, struct options *options,
                      struct problem *problem)
{
    const struct flag *flag = &flags[number];
    options->given |= UINT64_C(1) << number;
    if (flag->commands & RECALLED)
        json_array_append_new(
            options->to_recall,
            json_taking(formatted("--%s%s%s", flag->name, flag->argument ? "=" : "",
                                  flag->argument ? text : "")));
    return flag->read(text, (char *)options + flag->place, problem) ||
           FAIL_AT(problem, "--%s", flag->name);
}

static void read_argument(const char *text, struct options *options)
{
    json_array_append_new(options->to_recall,
                          json_taking(formatted("%s%s", *text == '-' ? "./" : "", text)));
    as_word(text, &options->arguments, NULL);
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
    *options = (struct options){
        .selection = {.shard = 1, .shards = 1}, .shrink_time = -1, .to_recall = json_array()};
    const char *letters = command & (REPRO | NEW) ? "-:ho:" : "-:h";
    for (int at = optind, found; (found = getopt_long(argc, argv, letters, known, NULL)) != -1;
         at = optind) {
        if (found == ':')
            return FAIL(problem, "%.80s needs a value", argv[at]);
        if (found == '?')
            return unknown_option(command, argv[0], argv[at], problem);
        if (found == PLAIN_ARGUMENT)
            read_argument(optarg, options);
        for (int i = 0; i < FLAG_COUNT; i++)
            if ((found == FIRST_FLAG + i || found == flags[i].letter) &&
                !read_flag(i, optarg, options, problem))
                return false;
    }
    while (optind < argc)
        read_argument(argv[optind++], options);
    const char *jobs = command & (VALIDATE | MUTATE) ? getenv("TWINOP_JOBS") : NULL;
    return options->jobs || !jobs || !*jobs || as_jobs(jobs, &options->jobs, problem) ||
           FAIL_AT(problem, "TWINOP_JOBS");
}

/* A report is data, so it can name no flag that writes a file. */
bool options_recall(struct options *options, json_t *arguments, struct problem *problem)
{
    const uint64_t given = options->given;
    const bool has_arguments = options->arguments.count;
    options->recalled = json_incref(arguments);
    for (size_t at = 0; json_is_string(json_array_get(arguments, at)); at++) {
        const char *text = json_string_value(json_array_get(arguments, at));
        const char *equals = strchrnul(text, '=');
        if (*text && *text != '-' && !has_arguments)
            read_argument(text, options);
        for (int i = 0; !strncmp(text, "--", 2) && i < FLAG_COUNT; i++)
            if (flags[i].commands & RECALLED && !(given >> i & 1) &&
                equals == text + 2 + strlen(flags[i].name) &&
                !strncmp(text + 2, flags[i].name, strlen(flags[i].name)) &&
                !read_flag(i, equals + (*equals != 0), options, problem))
                return FAIL_AT(problem, "--resume %s", options->resume);
    }
    return true;
}

void options_free(struct options *options)
{
    free(options->arguments.at);
    for (int i = 0; i < FLAG_COUNT; i++)
        if (flags[i].read == as_word) {
            struct words *words = (struct words *)((char *)options + flags[i].place);
            free(words->at);
            words->at = NULL;
        }
    json_decref(options->to_recall);
    json_decref(options->recalled);
}
