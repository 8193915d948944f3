/* A case as text: an operator's name and its key=value settings, from a line or from a sweep. */
#ifndef VALIDATION_KEYS_H
#define VALIDATION_KEYS_H

#include "validation/case/operator.h"

struct setting {
    const char *key, *value;
    int line;          /* of the value in its dataset; 0 on a command line */
    const char *label; /* what an error calls it, if the user did not type the key; or NULL */
};

struct case_text {
    const tw_op_info *op;
    const struct setting *settings;
    int count;
    const char *directory; /* that @file.npy is relative to; NULL for the current one */
    /* Those of its dataset, which serve unless a setting gives another. Each may be NULL. */
    const struct user_kernel *kernel;
    const struct own_tolerances *tolerances;
};

/* NULL, with the nearest name in the problem, if there is no such operator. */
const tw_op_info *find_operator(const char *name, struct problem *problem);

enum key_value {
    KEY_UNKNOWN,
    KEY_SINGLE,        /* dtype=f32 */
    KEY_REAL,          /* epsilon=0.5 */
    KEY_SHAPE,         /* shape=4x3, where a plain number is a whole value of rank 1 */
    KEY_LIST,          /* x.values=1,2,3 */
    KEY_SINGLE_OR_LIST /* x.scale and x.zero: lists only beside x.axis */
};

/* What a key of this operator's cases takes. */
enum key_value key_value_of(const tw_op_info *op, const char *key);

/* Appends what may have been meant by the suggestion's unknown key. It may have been shown other
 * words already. */
void key_advise(const tw_op_info *op, struct suggestion *suggestion, struct problem *problem);

#endif
