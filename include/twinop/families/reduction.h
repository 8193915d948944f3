/* The reduction operators. <twinop/operator_list.h> explains the rows. */
#ifndef TWINOP_FAMILIES_REDUCTION_H
#define TWINOP_FAMILIES_REDUCTION_H

#include <twinop/families/list.h>

/* clang-format off */
#define TW_REDUCTION_OPERATORS(X)
/* clang-format on */

/* Their members of tw_op. */
#define TW_REDUCTION_ATTRIBUTES

#endif
