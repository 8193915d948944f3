/* The search for a case's fastest variant and knobs that are also right. */
#ifndef VALIDATION_TUNE_H
#define VALIDATION_TUNE_H

#include "validation/worker/tester.h"

/* Turns the record of a case that has passed and been timed into that of the winner, and gives its
 * tuning entry. NULL if there is nothing to tune or nothing sound to store, and at an interrupt. */
json_t *tune_case(struct tester *tester, json_t *record);

/* Runs the operator's shipped cases of this type on a variant and knobs. Gives the record of the
 * first that fails, or one of a skip at an interrupt; else NULL. */
json_t *vet_candidate(struct tester *tester, const struct test_case *tuned, const char *variant,
                      const char *knobs);

#endif
