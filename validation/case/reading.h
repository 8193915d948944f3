/* A case while it is being read: first its settings, then the descriptors that follow from them. */
#ifndef VALIDATION_READING_H
#define VALIDATION_READING_H

#include "validation/case/case.h"

/* describe.c. Describes the inputs, lays out what the library accepts, and sets the ruling. */
bool case_describe(struct test_case *c, struct problem *problem);

/* layout.c. Gives a dense descriptor its strides and offset, and returns its extent in elements.
 * `key` seeds the amounts. */
int64_t lay_out(tw_desc *desc, enum layout layout, uint64_t key);

/* The type of data inputs for which a case names none. */
tw_dtype usual_dtype(const tw_op_info *op);

/* The one that a setting names, or else its dataset's, or else NULL. */
bool case_find_kernel(const struct case_text *text, const struct user_kernel **kernel,
                      struct problem *problem);

/* Sets the case's kernel, if it has one, and the defaults that follow from it. */
bool case_take_kernel(const struct case_text *text, struct test_case *c, struct problem *problem);

/* The part of case_check for a case with a kernel. */
bool case_check_kernel(const struct test_case *c, struct problem *problem);

#endif
