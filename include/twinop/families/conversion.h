/* The conversion operators. <twinop/operator_list.h> explains the rows. */
#ifndef TWINOP_FAMILIES_CONVERSION_H
#define TWINOP_FAMILIES_CONVERSION_H

#include <twinop/families/list.h>

/* clang-format off */
#define TW_CONVERSION_OPERATORS(X)
/* clang-format on */

/* Their members of tw_op. */
#define TW_CONVERSION_ATTRIBUTES

#endif
