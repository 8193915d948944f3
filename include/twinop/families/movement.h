/* The movement operators. <twinop/operator_list.h> explains the rows. */
#ifndef TWINOP_FAMILIES_MOVEMENT_H
#define TWINOP_FAMILIES_MOVEMENT_H

#include <twinop/families/list.h>

/* clang-format off */
#define TW_MOVEMENT_OPERATORS(X)
/* clang-format on */

/* Their members of tw_op. */
#define TW_MOVEMENT_ATTRIBUTES

#endif
