/* The matrix operators. <twinop/operator_list.h> explains the rows. */
#ifndef TWINOP_FAMILIES_MATRIX_H
#define TWINOP_FAMILIES_MATRIX_H

#include <twinop/families/list.h>

/* clang-format off */
#define TW_MATRIX_OPERATORS(X)
/* clang-format on */

/* Their members of tw_op. */
#define TW_MATRIX_ATTRIBUTES

#endif
