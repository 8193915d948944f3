/* All that the judge passes for one element, as validation/repro/program/case.h spells it. */
#ifndef VALIDATION_REPRO_EXPECTED_H
#define VALIDATION_REPRO_EXPECTED_H

#include "validation/judge/interval.h"

enum { EXPECTED_CHARS = 512 };

/* The allowances are those of a device that keeps subnormals, and of one that may flush them. */
const char *spell_expected(char text[EXPECTED_CHARS], const struct allowance allowances[2],
                           int64_t index);

#endif
