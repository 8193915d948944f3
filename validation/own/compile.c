/* A user's reference, from C source to a function in this process and its workers. */
#include <dlfcn.h>
#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "validation/own/own_op.h"
#include "validation/support/memory.h"
#include "validation/support/path.h"

extern const char reference_header[];

/* The compiler checks the function's type against what this passes. A function of one element must
 * work in double, or it would be no better than the kernel. */
static void print_glue(FILE *stream, const struct own_op *op)
{
    const int count = op->info.input_count + op->info.attribute_count;
    fprintf(stream, "#line 1 \"twinop's call of %s\"\n", op->entry);
    if (!op->each) {
        fprintf(stream, "void (*const twinop_reference)(const tw_reference_call *) = %s;\n",
                op->entry);
        return;
    }
    struct text call;
    fprintf(text_open(&call), "%s(", op->entry);
    for (int i = 0; i < count; i++)
        fprintf(call.stream, "twinop_a[%d]%s", i, i + 1 < count ? ", " : ")");
    fprintf(stream, "static double twinop_each(const double *twinop_a) { return %s;\n",
            text_close(&call));
    fprintf(stream,
            "_Static_assert(_Generic(%s, float: 0, default: 1), \"a reference works in double, not "
            "float\"); }\n",
            call.chars);
    fputs("double (*const twinop_reference)(const double *) = twinop_each;\n", stream);
    free(call.chars);
}

static bool write_files(const struct own_op *op, const char *folder, struct problem *problem)
{
    char *source = formatted("%s/reference.c", folder),
         *header = formatted("%s/twinop/reference.h", folder);
    char *headers = formatted("%s/twinop", folder);
    FILE *stream = mkdir(headers, S_IRWXU) ? NULL : fopen(header, "we");
    bool ok = stream && (fputs(reference_header, stream), !fclose(stream)) &&
              (stream = fopen(source, "we"));
    if (ok) {
        fprintf(stream, "%s#include <twinop/reference.h>\n", op->source);
        print_glue(stream, op);
        const bool written = !ferror(stream);
        ok = !fclose(stream) && written;
    }
    free(source);
    free(header);
    free(headers);
    return ok || FAIL(problem, "cannot write in %s: %s", folder, strerror(errno));
}

/* Through the shell, as $CC may be several words. */
static bool run_compiler(const struct own_op *op, char *folder, struct problem *problem)
{
    enum { NOT_FOUND = 127 };
    static char script[] =
        "exec ${CC:-cc} -O2 -ffp-contract=off -fPIC -shared -Werror=implicit-function-declaration "
        "-Werror=incompatible-pointer-types "
        "-Werror=return-type -I \"$0\" \"$0/reference.c\" -o \"$0/reference.so\" "
        "-Wl,-Bsymbolic,--no-undefined -lm >&2";
    char *const arguments[] = {"sh", "-c", script, folder, NULL};
    pid_t child = 0;
    int status = 0;
    errno = posix_spawn(&child, "/bin/sh", NULL, NULL, arguments, environ);
    if (errno || TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0)
        return FAIL(problem, "cannot run the C compiler: %s", strerror(errno));
    if (WIFEXITED(status) && WEXITSTATUS(status) == NOT_FOUND)
        return FAIL(problem, "%s needs a C compiler; install cc, or name one in $CC",
                    op->source_path);
    return !status ||
           FAIL(problem, "%s does not compile as a reference; %s must be like %s", op->source_path,
                op->entry,
                op->each
                    ? "double f(double x), with a parameter for each input and then each attribute"
                    : "void f(const tw_reference_call *call)");
}

static bool load(struct own_op *op, const char *folder, struct problem *problem)
{
    char *path = formatted("%s/reference.so", folder);
    void *library = dlopen(path, RTLD_NOW);
    op->function = library ? dlsym(library, "twinop_reference") : NULL;
    free(path);
    return op->function || FAIL(problem, "%s: %s", op->source_path, dlerror());
}

bool own_op_compile(struct own_op *op, struct problem *problem)
{
    if (op->function)
        return true;
    const char *temporary = getenv("TMPDIR");
    char *folder =
        formatted("%s/twinop-reference-XXXXXX", temporary && *temporary ? temporary : P_tmpdir);
    const bool made =
        mkdtemp(folder) || FAIL(problem, "cannot make %s: %s", folder, strerror(errno));
    const bool ok = made && write_files(op, folder, problem) && run_compiler(op, folder, problem) &&
                    load(op, folder, problem);
    if (made)
        remove_folder(folder);
    free(folder);
    return ok;
}
