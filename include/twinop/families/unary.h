/* The unary operators. <twinop/operator_list.h> explains the rows. */
#ifndef TWINOP_FAMILIES_UNARY_H
#define TWINOP_FAMILIES_UNARY_H

#include <twinop/families/list.h>

/* clang-format off */
#define TW_UNARY_OPERATORS(X)
/* clang-format on */

/* Their members of tw_op. */
#define TW_UNARY_ATTRIBUTES

#endif
