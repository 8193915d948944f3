/* The names that an expression may use. */
#ifndef VALIDATION_LOOKUP_H
#define VALIDATION_LOOKUP_H

#include "validation/case/case.h"

enum property {
    PROPERTY_SIZE,
    PROPERTY_RANK,
    PROPERTY_SHAPE,
    PROPERTY_STRIDE,
    PROPERTY_OFFSET,
    PROPERTY_SCALE,
    PROPERTY_ZERO,
    PROPERTY_DTYPE,
    PROPERTY_LAYOUT,
    PROPERTY_FILL,
    PROPERTY_CTYPE,
    PROPERTY_BYTES,
    PROPERTY_CHANNELS,
    PROPERTY_CHANNEL_SIZE,
    PROPERTY_GIVEN,
    PROPERTY_ATTRIBUTE, /* from here on, they are of no tensor */
    PROPERTY_LIST_SIZE,
    PROPERTY_OP
};

struct name {
    enum property property;
    int number; /* of the tensor or the attribute */
};

bool name_read(const tw_op_info *op, const char *text, bool has_subscript, struct name *name,
               struct problem *problem);

/* Whether it is a shape, strides or a list attribute, which are what takes a subscript. */
bool name_is_list(const tw_op_info *op, struct name name);

/* The numbers of a list attribute. */
tw_list attribute_list(const struct test_case *c, int attribute);

/* The OpenCL C type of a stored element. */
const char *ctype_of(tw_dtype dtype);

#endif
