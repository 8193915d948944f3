/* The twinop command. */
#ifndef VALIDATION_COMMAND_H
#define VALIDATION_COMMAND_H

#include "validation/backend/backend.h"
#include "validation/run/selection.h"

enum exit_status { EXIT_PASSED = 0, EXIT_FAILED = 1, EXIT_BAD_INPUT = 2, EXIT_INTERRUPTED = 130 };

enum command { DEVICES = 1, OPS = 2, VALIDATE = 4, BENCH = 8, EVAL = 16 };

struct options {
    struct words arguments; /* those that are no option */
    struct selection_options selection;
    struct backend_options backend;
    const char *backend_name;
    struct words reports, inputs, outputs;
    bool standard_judge, list, no_skips, json, help;
};

/* `argv` starts with the command's name. The options are to be freed either way. */
bool options_read(enum command command, int argc, char *argv[], struct options *options,
                  struct problem *problem);
void options_free(struct options *options);
void options_print_help(enum command command);

/* Each leaves a problem to be printed, unless its text is empty. */
typedef enum exit_status command_main(const struct options *options, struct problem *problem);
command_main command_devices, command_ops, command_validate, command_bench, command_eval;

#endif
