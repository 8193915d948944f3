/* Telling a device that fails everything from one that fails many cases in a row, as it will when a
 * single operator is broken. */
#ifndef VALIDATION_PULSE_H
#define VALIDATION_PULSE_H

#include "validation/worker/tester.h"

/* The failures since a kernel last passed. Starts zeroed. */
struct streak {
    int64_t cases;
    double seconds;
    bool was_alive; /* before them */
    int pulses;     /* taken and found; each doubles the wait for the next */
};

/* Says whether it is time to take the pulse. `launched` is the tester's. */
bool streak_add(struct streak *streak, const json_t *record, bool launched, double seconds);

/* Runs the simplest cases in fresh workers. NULL if one passes, or at an interrupt; else the
 * finding.
 */
json_t *take_pulse(struct tester *tester);

#endif
