/* Attributes that are lists, like `axes` and `scales`. */
#ifndef TWINOP_FAMILIES_LIST_H
#define TWINOP_FAMILIES_LIST_H

#include <twinop/tensor.h>

#define TW_MAX_LIST (2 * TW_MAX_RANK)

typedef struct tw_list {
    int64_t count; /* 0 to TW_MAX_LIST */
    int64_t at[TW_MAX_LIST];
} tw_list;

typedef struct tw_floats {
    int64_t count; /* 0 to TW_MAX_LIST */
    float at[TW_MAX_LIST];
} tw_floats;

#endif
