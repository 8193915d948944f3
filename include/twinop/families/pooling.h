/* The pooling operators. <twinop/operator_list.h> explains the rows. */
#ifndef TWINOP_FAMILIES_POOLING_H
#define TWINOP_FAMILIES_POOLING_H

#include <twinop/families/sliding.h>

/* clang-format off */
#define TW_POOLING_OPERATORS(X)
/* clang-format on */

/* Their members of tw_op. */
#define TW_POOLING_ATTRIBUTES

#endif
