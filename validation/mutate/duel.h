/* One case against one mutant, with the further attempts that it takes to be sure whose fault a
 * crash or a hang is. */
#ifndef VALIDATION_DUEL_H
#define VALIDATION_DUEL_H

#include "validation/mutate/survey.h"

struct duel {
    struct crew *crew;
    int hand;
    json_t *bug;
    const struct witness *witness;
    struct program *program;
    bool struck; /* this mutant has crashed before; the rest starts zeroed */
    bool alone;  /* it has hung before, so no other duel may run beside this one */

    json_t *hang;        /* while the case is being run with no mutant, to compare */
    double limit, spent; /* by effort_of */
    double looked;       /* the same, when the kernels were last seen running; else 0 */
};

enum duel_end {
    DUEL_GOES_ON,
    DUEL_WAITS, /* for duel_begin */
    DUEL_PASSED,
    DUEL_KILLED,
    DUEL_INVALID,
    DUEL_VOID /* the device fails with no mutant */
};

void duel_begin(struct duel *duel);

/* Never waits. For the last three ends it gives the fields of the case's record. */
enum duel_end duel_advance(struct duel *duel, json_t **record);

/* Gives up a duel that goes on. */
void duel_abandon(struct duel *duel);

#endif
