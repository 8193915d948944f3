/* A first kernel for an operator, from the templates under starters/. */
#ifndef VALIDATION_STARTER_H
#define VALIDATION_STARTER_H

#include <twinop/twinop.h>

#include "validation/support/problem.h"

/* The text of its "cl" or "yaml" file, or NULL if it has no template. Release it with free. */
char *starter_text(const tw_op_info *op, const char *extension, struct problem *problem);

#endif
