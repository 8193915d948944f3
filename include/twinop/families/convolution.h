/* The convolution operators. <twinop/operator_list.h> explains the rows. */
#ifndef TWINOP_FAMILIES_CONVOLUTION_H
#define TWINOP_FAMILIES_CONVOLUTION_H

#include <twinop/families/sliding.h>

/* clang-format off */
#define TW_CONVOLUTION_OPERATORS(X)
/* clang-format on */

/* Their members of tw_op. */
#define TW_CONVOLUTION_ATTRIBUTES

#endif
