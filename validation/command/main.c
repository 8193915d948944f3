#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "validation/command/command.h"
#include "validation/report/view.h"
#include "validation/support/interrupt.h"
#include "validation/support/typing.h"
#include "validation/worker/discovery.h"

static const struct entry {
    const char *name, *arguments, *purpose;
    enum command command;
    command_main *main;
} entries[] = {
    {"devices", "", "list the OpenCL devices", DEVICES, command_devices},
    {"ops", " [OP]", "list the operators, or describe one", OPS, command_ops},
    {"validate", " [DATASET|DIR ...]",
     "compare a device with the reference (default: the precommit suite)", VALIDATE,
     command_validate},
    {"bench", " [DATASET|DIR ...]", "validate cases, then time them beside a plain copy", BENCH,
     command_bench},
    {"tune", " [DATASET|DIR ...]",
     "find the fastest kernels that are right, for the library to use", TUNE, command_tune},
    {"shrink", " LINE", "reduce a failing case to a least one that fails the same way", SHRINK,
     command_shrink},
    {"repro", " LINE -o DIR", "write a case as a C program that needs only OpenCL", REPRO,
     command_repro},
    {"report", " RUN.jsonl ...", "merge shards, compare runs, and write other formats", REPORT,
     command_report},
    {"mutate", " [DATASET|DIR ...]",
     "plant bugs in the kernels, and count those that the cases catch", MUTATE, command_mutate},
    {"new", " OP", "write a starter kernel, and the dataset that validates it", NEW, command_new},
    {"eval", " OP [key=value ...]", "run one operator on NumPy files", EVAL, command_eval},
};

static void print_usage(FILE *stream)
{
    fputs("usage: twinop COMMAND [OPTION ...]\n\n", stream);
    for (int i = 0; i < COUNT(entries); i++)
        fprintf(stream, "  %-9s %s\n", entries[i].name, entries[i].purpose);
    fputs(
        "\n`twinop COMMAND --help` lists its options.\n"
        "Exit status: 0 done, 1 a run has failures, 2 bad input or no case ran, 130 interrupted.\n",
        stream);
}

static enum exit_status run_entry(const struct entry *entry, int argc, char *argv[],
                                  struct problem *problem)
{
    struct options options;
    enum exit_status status = EXIT_BAD_INPUT;
    if (options_read(entry->command, argc, argv, &options, problem))
        status = options.help ? EXIT_PASSED : entry->main(&options, problem);
    if (status == EXIT_PASSED && options.help) {
        printf("usage: twinop %s%s [OPTION ...]\n  %s\n\n", entry->name, entry->arguments,
               entry->purpose);
        options_print_help(entry->command);
    }
    options_free(&options);
    return status;
}

static enum exit_status run(int argc, char *argv[], struct problem *problem)
{
    const char *name = argc > 1 ? argv[1] : NULL;
    if (argc > 2 && !strcmp(name, "help"))
        return run(3, (char *[]){argv[0], argv[2], "--help", NULL}, problem);
    if (!name || !strcmp(name, "--help") || !strcmp(name, "-h") || !strcmp(name, "help")) {
        print_usage(name ? stdout : stderr);
        return name ? EXIT_PASSED : EXIT_BAD_INPUT;
    }
    if (!strcmp(name, "--version")) {
        printf("twinop %s\n", tw_version());
        return EXIT_PASSED;
    }
    struct suggestion suggestion = suggestion_for(name);
    for (int i = 0; i < COUNT(entries); i++) {
        if (!strcmp(name, entries[i].name))
            return run_entry(&entries[i], argc - 1, argv + 1, problem);
        suggestion_consider(&suggestion, entries[i].name);
    }
    problem_set(problem, "unknown command \"%.80s\"", name);
    suggestion_append(&suggestion, problem);
    problem_append(problem, "; see `twinop --help`");
    return EXIT_BAD_INPUT;
}

int main(int argc, char *argv[])
{
    struct problem problem = {""};
    /* Workers read and print numbers too, where a driver or a plug-in may have called setlocale. */
    uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
    interrupt_catch();
    enum exit_status status = run(argc, argv, &problem);
    discovery_end();
    if ((fflush(stdout) || ferror(stdout)) && status == EXIT_PASSED) {
        problem_set(&problem, "cannot write the standard output: %s", strerror(errno));
        status = EXIT_BAD_INPUT;
    }
    if (status == EXIT_BAD_INPUT && lookalike_in(problem.text))
        problem_append(&problem, "\n  the text has %s; type it again in plain ASCII",
                       lookalike_in(problem.text));
    if (status != EXIT_PASSED && *problem.text) {
        fputs("twinop: ", stderr);
        print_lines(stderr, "", "", problem.text);
    }
    interrupt_pass_on();
    return status;
}
