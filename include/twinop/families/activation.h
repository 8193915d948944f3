/* The activation operators. <twinop/operator_list.h> explains the rows. */
#ifndef TWINOP_FAMILIES_ACTIVATION_H
#define TWINOP_FAMILIES_ACTIVATION_H

#include <twinop/families/list.h>

/* clang-format off */
#define TW_ACTIVATION_OPERATORS(X)
/* clang-format on */

/* Their members of tw_op. */
#define TW_ACTIVATION_ATTRIBUTES

#endif
