#include "validation/command/command.h"

enum exit_status command_shrink(struct options *options, struct problem *problem)
{
    (void)options;
    problem_set(problem, "shrink is not written yet");
    return EXIT_BAD_INPUT;
}
