/* Keys taken apart, for the parser and the printer of cases. */
#ifndef VALIDATION_KEYS_INTERNAL_H
#define VALIDATION_KEYS_INTERNAL_H

#include "validation/case/keys.h"

/* In the order in which a line is printed. */
enum field {
    FIELD_PRESENCE, /* NAME=none or NAME=auto */
    FIELD_DTYPE,
    FIELD_SHAPE,
    FIELD_SCALE,
    FIELD_ZERO,
    FIELD_AXIS,
    FIELD_VALID,
    FIELD_LAYOUT,
    FIELD_FILL,
    FIELD_VALUES,
    FIELD_EXPECT,
    FIELD_RTOL,
    FIELD_ATOL,
    FIELD_TOLERANCE,
    FIELD_WINDOW,
    FIELD_INPLACE,
    FIELD_VARIANT,
    FIELD_KNOBS,
    FIELD_WORKAROUNDS,
    FIELD_TAILS,
    FIELD_REFUSE,
    FIELD_NEEDS,
    FIELD_KERNEL,
    FIELD_SEED,
    FIELD_GEN,
    FIELD_COUNT,
    FIELD_ATTRIBUTE
};

#define NO_TENSOR (-1)

struct key {
    enum field field;
    int tensor; /* counts the inputs and then the outputs; NO_TENSOR for a plain key */
};

bool key_parse(const tw_op_info *op, const char *text, struct key *key);
const char *field_name(enum field field);

/* Counts the inputs and then the outputs; NULL past the last. */
const tw_tensor_info *tensor_info(const tw_op_info *op, int tensor);
int tensor_named(const tw_op_info *op, const char *name, size_t length);

#endif
