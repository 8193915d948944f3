/* `repro`: one case, as a C program that needs only OpenCL. */
#include <stdlib.h>

#include "validation/command/command.h"
#include "validation/report/view.h"
#include "validation/repro/repro.h"
#include "validation/run/preflight.h"
#include "validation/support/interrupt.h"
#include "validation/support/path.h"
#include "validation/support/shell.h"
#include "validation/support/staged.h"

static bool read_case(const struct options *options, struct test_case *c, struct problem *problem)
{
    if (options->arguments.count != 1)
        return FAIL(problem, "give one case line, in quotes: twinop repro 'copy shape=4x3' -o DIR");
    if (!options->directory || !*options->directory)
        return FAIL(problem, "give the folder for repro.c with -o DIR");
    return case_from_typed_line(options->arguments.at[0], options->selection.seed, c, problem) &&
           reproducer_check(c, problem);
}

static bool write_program(const struct reproducer *r, const struct rig *rig, const char *path,
                          struct problem *problem)
{
    struct staged file = {0};
    bool ok = staged_aim(&file, path, problem) && staged_open(&file, problem);
    if (ok)
        reproducer_print(r, rig, file.stream);
    ok = ok && staged_close(&file, problem) && !interrupted() && staged_commit(&file, problem);
    staged_discard(&file);
    return ok;
}

static void tell(const struct reproducer *r, const struct rig *rig, const char *path)
{
    char *program = must(strndup(path, strlen(path) - strlen(".c")));
    const bool passes = status_of(r->record) == STATUS_PASS;
    char *result =
        passes ? formatted("the case passes on %s, so the program will too; it runs the variant %s",
                           rig->device.name, text_field(r->script, "variant"))
               : formatted("%s on %s: %s", text_field(r->record, "status"), rig->device.name,
                           text_field(r->record, "reason"));
    print_lines(passes ? stderr : stdout, "", "", result);
    fputs("To build and run it:\n  cc ", stdout);
    print_shell_word(stdout, path);
    fputs(" -lOpenCL -lm -o ", stdout);
    print_shell_word(stdout, program);
    fputs(" && ", stdout);
    print_shell_word(stdout, program);
    putchar('\n');
    free(result);
    free(program);
}

static bool reproduce(const struct options *options, struct reproducer *r, struct problem *problem)
{
    const char *folder = options->directory;
    char *path = formatted("%s%s%srepro.c", *folder == '-' ? "./" : "", folder,
                           strchr(folder, 0)[-1] == '/' ? "" : "/");
    struct rig rig;
    bool ok = rig_open(&options->rig, &rig, problem) && preflight_line(&rig, r->line, problem) &&
              reproducer_compute(r, &rig, problem);
    if (ok)
        interrupt_defer();
    ok = ok && reproducer_try(r, &rig, problem) && make_folder(folder, problem) &&
         write_program(r, &rig, path, problem);
    if (ok)
        tell(r, &rig, path);
    rig_close(&rig);
    free(path);
    return ok;
}

enum exit_status command_repro(struct options *options, struct problem *problem)
{
    struct test_case c = {0};
    char *line = read_case(options, &c, problem) ? case_line(&c) : NULL;
    struct reproducer r = {&c, .line = line};
    const bool ok = line && reproduce(options, &r, problem);
    reproducer_free(&r);
    case_free(&c);
    free(line);
    if (ok || !interrupted())
        return ok ? EXIT_PASSED : EXIT_BAD_INPUT;
    problem_set(problem, "interrupted; nothing was written");
    return EXIT_INTERRUPTED;
}
