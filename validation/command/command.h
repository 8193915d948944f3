/* The twinop command. */
#ifndef VALIDATION_COMMAND_H
#define VALIDATION_COMMAND_H

#include "validation/mutate/mutants.h"
#include "validation/run/selection.h"
#include "validation/worker/rig.h"

enum exit_status { EXIT_PASSED = 0, EXIT_FAILED = 1, EXIT_BAD_INPUT = 2, EXIT_INTERRUPTED = 130 };

enum command {
    DEVICES = 1,
    OPS = 2,
    VALIDATE = 4,
    BENCH = 8,
    EVAL = 16,
    SHRINK = 32,
    REPRO = 64,
    REPORT = 128,
    MUTATE = 256,
    NEW = 512,
    TUNE = 1024
};

/* After a run of a user's kernel it is short, as its author is waiting for the verdict. */
enum { USUAL_SHRINK_SECONDS = 60, KERNEL_SHRINK_SECONDS = 5 };

struct options {
    struct words arguments; /* those that are no option */
    struct selection_options selection;
    struct rig_options rig;
    struct words reports, baselines, hints, survivors_of, inputs, outputs;
    const char *resume, *against, *write_baseline, *directory;
    struct mutant_choice mutants;
    const char *reasons, *tuned; /* the file that `tune` writes */
    int jobs, max_cases;
    double shrink_time; /* negative unless it is given */
    double min_score;
    bool list, no_skips, no_xpass, json, markdown, help;

    uint64_t given;    /* a bit for each flag */
    json_t *to_recall; /* an array of the arguments that a resumed run needs again */
    json_t *recalled;  /* holds the text of those that were */
};

/* `argv` starts with the command's name. The options are to be freed either way. */
bool options_read(enum command command, int argc, char *argv[], struct options *options,
                  struct problem *problem);
/* Adds those of an earlier run's `to_recall` that were not given anew. */
bool options_recall(struct options *options, json_t *arguments, struct problem *problem);
void options_free(struct options *options);
void options_print_help(enum command command);

/* Of a whole run, by its summary record. */
enum exit_status verdict_of(const json_t *summary, const struct options *options,
                            struct problem *problem);

/* Each leaves a problem to be printed, unless its text is empty. */
typedef enum exit_status command_main(struct options *options, struct problem *problem);
command_main command_devices, command_ops, command_validate, command_bench, command_tune,
    command_eval, command_shrink, command_repro, command_report, command_mutate, command_new;

#endif
