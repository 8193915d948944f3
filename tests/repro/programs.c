#include "tests/repro/programs.h"

#include <stdlib.h>

#include "validation/support/memory.h"

void compile(const char *file)
{
    char *script =
        formatted("LD_PRELOAD= ${CC:-cc} -std=c11 -pedantic -Wall -Wextra $OPENCL_CFLAGS "
                  "%s ${OPENCL_LIBS:--lOpenCL} -lm -o program",
                  file);
    shell(0, script);
    ck_assert_str_eq(err, "");
    free(script);
}

void make_program(const char *arguments)
{
    char *all = formatted("repro %s -o made", arguments);
    twinop(0, all);
    compile("made/repro.c");
    free(all);
}

void program_says(int status, const char *arguments, const char *words)
{
    char *script = formatted("exec ./program %s", arguments);
    shell(status, script);
    assert_contains(out, words);
    free(script);
}
