#include "validation/report/view.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

static void *start(void)
{
    return NULL;
}
static void add(void *state, const json_t *record)
{
}
static bool finish(void *state, FILE *stream)
{
    return false;
}

const struct document html_document = {start, add, finish};
