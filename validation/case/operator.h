/* The library's operator table, with users' own operators behind it. Code that may meet one of
 * those uses these in place of their tw_ namesakes. */
#ifndef VALIDATION_OPERATOR_H
#define VALIDATION_OPERATOR_H

#include <twinop/operators.h>

#include "validation/support/problem.h"

enum { ATTRIBUTE_CHARS = 352 };

const tw_op_info *op_describe(tw_opcode code);
const tw_tensor_info *op_input(tw_opcode code, int index);
const tw_tensor_info *op_output(tw_opcode code, int index);
const tw_attribute_info *op_attribute(tw_opcode code, int index);
tw_op op_default(tw_opcode code);

/* The operator has the attribute. */
bool op_set(tw_op *op, const char *attribute, const char *text, struct problem *problem);
static inline bool attribute_is_list(const tw_attribute_info *attribute)
{
    return attribute->kind == TW_ATTRIBUTE_LIST || attribute->kind == TW_ATTRIBUTE_FLOATS;
}

const char *op_get(const tw_op *op, int attribute, char text[ATTRIBUTE_CHARS]);

#endif
