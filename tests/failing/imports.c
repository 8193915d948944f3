#include "tests/failing/imports.h"

#include <stdlib.h>

#include "tests/command/subprocess.h"
#include "validation/support/memory.h"

static json_t *failed;

void note_failed(const char *name)
{
    if (!failed)
        failed = json_object();
    json_object_set_new(failed, name, json_true());
}

void assert_imports_failed(const char *files)
{
    char *script = formatted("BUILD=${TWINOP%%/*}; nm -u %s | grep -o ' cl[A-Z][A-Za-z]*'", files);
    shell(0, script);
    free(script);
    for (char *rest = out, *name = NULL; (name = strtok_r(rest, " \n", &rest));)
        ck_assert_msg(json_object_get(failed, name), "%s was never made to fail", name);
}
