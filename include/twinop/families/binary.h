/* The binary operators. <twinop/operator_list.h> explains the rows. */
#ifndef TWINOP_FAMILIES_BINARY_H
#define TWINOP_FAMILIES_BINARY_H

#include <twinop/families/list.h>

/* clang-format off */
#define TW_BINARY_OPERATORS(X)
/* clang-format on */

/* Their members of tw_op. */
#define TW_BINARY_ATTRIBUTES

#endif
