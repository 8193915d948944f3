/* Attributes that are whole numbers or lists of them. */
#ifndef VALIDATION_LISTS_H
#define VALIDATION_LISTS_H

#include "validation/case/case.h"

void set_list(tw_op *op, int attribute, const tw_list *list);

/* Keeps the attributes on their axes, when the one `back` places before the last of `rank` goes. */
void renumber_axes(struct test_case *c, int rank, int back);

#endif
