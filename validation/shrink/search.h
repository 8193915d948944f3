/* The search for a least failing case. It knows no device: an oracle says what fails. */
#ifndef VALIDATION_SEARCH_H
#define VALIDATION_SEARCH_H

#include "validation/case/case.h"

enum answer { ANSWER_NO, ANSWER_FAILS_ALIKE, ANSWER_STOP };

struct oracle {
    /* The case is valid, and `line` its canonical one. `wrong` comes with rank 0, and may be given
     * the index of a wrong element. */
    enum answer (*ask)(void *user, const struct test_case *c, const char *line,
                       struct shape *wrong);
    /* Is told that the case of the latest question is the best so far. */
    void (*adopt)(void *user, const char *line);
    void *user;
};

/* A case that is known to fail. */
struct lead {
    const char *line;    /* canonical, valid, and not to be refused */
    const char *variant; /* that failed; may be NULL */
    struct shape wrong;
};

/* Says whether it came to a case that no step reduces, before the oracle stopped it. */
bool search_least(const struct lead *lead, const struct oracle *oracle);

#endif
