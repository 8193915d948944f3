/* The normalization operators. <twinop/operator_list.h> explains the rows. */
#ifndef TWINOP_FAMILIES_NORMALIZATION_H
#define TWINOP_FAMILIES_NORMALIZATION_H

#include <twinop/families/list.h>

/* clang-format off */
#define TW_NORMALIZATION_OPERATORS(X)
/* clang-format on */

/* Their members of tw_op. */
#define TW_NORMALIZATION_ATTRIBUTES

#endif
