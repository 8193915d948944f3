/* The data of a case. docs/cases.md says what each fill holds.
 *
 * Stored case lines depend on these very values: a change needs a new `gen`. They come from our own
 * generator, through arithmetic that IEEE 754 defines exactly. */
#ifndef VALIDATION_FILL_H
#define VALIDATION_FILL_H

#include "validation/case/case.h"

/* Writes the data of each input that the call has room for. Its outputs are described. */
void fill_inputs(const struct test_case *c, ref_call *call);

#endif
