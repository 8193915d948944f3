/* What is wrong with a case, in words. */
#ifndef VALIDATION_FINDING_H
#define VALIDATION_FINDING_H

#include <jansson.h>

#include "validation/support/memory.h"

/* How the symptoms start that no device is to blame for. */
#define UNEXPECTED_REFERENCE "the reference differs from the expected"
#define TWO_DESCRIPTIONS "two descriptions of"
#define UNREADABLE_CASE "a case that can no longer be read"

/* Starts zeroed. The first line of the text is the reason; the others are its details. */
struct finding {
    struct text text;
    char symptom[96]; /* of the first thing found, without what differs from case to case */
    json_t *map;      /* of the first output's wrong elements, or NULL */
    bool unbounded;   /* the harm may go further, as with a write at the far end of a guard */
};

/* The stream to write lines to. A finding that has been written to is a failure. The symptom is
 * `what` and then the tensor's name. */
static inline FILE *finding_stream(struct finding *finding, const char *what, const char *tensor)
{
    if (finding->text.stream)
        return finding->text.stream;
    snprintf(finding->symptom, sizeof finding->symptom, "%s%s%s", what, *tensor ? " " : "", tensor);
    return text_open(&finding->text);
}

static inline bool finding_failed(const struct finding *finding)
{
    return finding->text.stream;
}

/* NULL if nothing was found. Release it with free. */
static inline char *finding_close(struct finding *finding)
{
    json_decref(finding->map);
    return finding_failed(finding) ? text_close(&finding->text) : NULL;
}

#endif
