/* What is wrong with a case, in words. */
#ifndef VALIDATION_FINDING_H
#define VALIDATION_FINDING_H

#include "validation/support/memory.h"

/* Starts zeroed. The first line of the text is the reason; the others are its details. */
struct finding {
    struct text text;
};

/* The stream to write lines to. A finding that has been written to is a failure. */
static inline FILE *finding_stream(struct finding *finding)
{
    return finding->text.stream ? finding->text.stream : text_open(&finding->text);
}

static inline bool finding_failed(const struct finding *finding)
{
    return finding->text.stream;
}

/* NULL if nothing was found. Release it with free. */
static inline char *finding_close(struct finding *finding)
{
    return finding_failed(finding) ? text_close(&finding->text) : NULL;
}

#endif
