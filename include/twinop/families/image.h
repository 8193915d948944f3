/* The image operators. <twinop/operator_list.h> explains the rows. */
#ifndef TWINOP_FAMILIES_IMAGE_H
#define TWINOP_FAMILIES_IMAGE_H

#include <twinop/families/list.h>

/* clang-format off */
#define TW_IMAGE_OPERATORS(X)
/* clang-format on */

/* Their members of tw_op. */
#define TW_IMAGE_ATTRIBUTES

#endif
