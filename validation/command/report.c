#include "validation/command/command.h"

enum exit_status command_report(struct options *options, struct problem *problem)
{
    (void)options;
    problem_set(problem, "report is not written yet");
    return EXIT_BAD_INPUT;
}
