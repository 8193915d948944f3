#include "validation/command/command.h"

enum exit_status command_repro(struct options *options, struct problem *problem)
{
    (void)options;
    problem_set(problem, "repro is not written yet");
    return EXIT_BAD_INPUT;
}
