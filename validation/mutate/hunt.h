/* Runs each mutant on the cases that reach it until one fails, on all of a crew at once. */
#ifndef VALIDATION_HUNT_H
#define VALIDATION_HUNT_H

#include "validation/mutate/mutants.h"

struct hunt_setup {
    struct survey *survey;
    const struct mutants *mutants;
    struct crew *crew;
    const json_t *hints; /* as in hints.h */
    int most_cases;      /* after which a mutant counts as a survivor; 0 for no limit */
    /* Is lent each mutant's record, as soon as it has a status. False ends the hunt. */
    bool (*deliver)(void *user, json_t *record);
    void (*progress)(void *user);
    void *user;
};

/* False once `deliver` is, at an interrupt, and with a problem if the device stops working. */
bool hunt_mutants(const struct hunt_setup *setup, struct problem *problem);

#endif
