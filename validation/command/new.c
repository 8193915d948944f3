/* `new`: a starter kernel for an operator, and the dataset that validates it. */
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "validation/command/command.h"
#include "validation/starter/starter.h"
#include "validation/support/interrupt.h"
#include "validation/support/memory.h"
#include "validation/support/path.h"
#include "validation/support/shell.h"

struct new_file {
    const char *extension;
    char *path, *text;
    bool created;
};

/* Not staged, since a rename would replace a file that appeared meanwhile. */
static bool create(struct new_file *file, struct problem *problem)
{
    FILE *stream = fopen(file->path, "wx");
    if (!stream && errno == EEXIST)
        return FAIL(problem, "%s exists, so nothing was written; pick another folder with -o DIR",
                    file->path);
    file->created = stream != NULL;
    const bool written = stream && fputs(file->text, stream) != EOF;
    return (stream && !fclose(stream) && written) ||
           FAIL(problem, "cannot write %s: %s", file->path, strerror(errno));
}

static bool write_starter(const tw_op_info *op, const char *folder, struct problem *problem)
{
    struct new_file files[] = {{.extension = "cl"}, {.extension = "yaml"}};
    bool ok = true;
    for (struct new_file *file = files; ok && file < files + COUNT(files); file++) {
        file->path = formatted("%s%s%s%s.%s", *folder == '-' ? "./" : "", folder,
                               !*folder || strchr(folder, 0)[-1] == '/' ? "" : "/", op->name,
                               file->extension);
        file->text = starter_text(op, file->extension, problem);
        ok = file->text && (!*folder || make_folder(folder, problem)) && create(file, problem);
    }
    if (ok) {
        printf("Wrote %s and %s. To test the kernel:\n  twinop validate ", files[0].path,
               files[1].path);
        print_shell_word(stdout, files[1].path);
        putchar('\n');
    }
    for (struct new_file *file = files; file < files + COUNT(files); file++) {
        if (!ok && file->created)
            unlink(file->path);
        free(file->path);
        free(file->text);
    }
    return ok;
}

static bool check_usage(const struct options *options, struct problem *problem)
{
    if (options->arguments.count != 1)
        return FAIL(problem, "give one of the operators that `twinop ops` lists: twinop new OP");
    return !options->directory || *options->directory || FAIL(problem, "-o: the name is empty");
}

enum exit_status command_new(struct options *options, struct problem *problem)
{
    const tw_op_info *op =
        check_usage(options, problem) ? find_operator(options->arguments.at[0], problem) : NULL;
    interrupt_defer();
    return op && write_starter(op, options->directory ? options->directory : "", problem)
               ? EXIT_PASSED
               : EXIT_BAD_INPUT;
}
