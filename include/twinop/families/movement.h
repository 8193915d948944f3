/* The movement operators. <twinop/operator_list.h> explains the rows. */
#ifndef TWINOP_FAMILIES_MOVEMENT_H
#define TWINOP_FAMILIES_MOVEMENT_H

#include <twinop/families/list.h>

/* clang-format off */
#define TW_MOVEMENT_OPERATORS(X) \
    X(TRANSPOSE, transpose, movement, transpose, ANY, "axis i of y is axis perm[i] of x") \
    X(CONCAT, concat, movement, concat, ANY, "y = x0, x1, ... one after another along axis") \
    X(SPLIT, split, movement, split, ANY, "y0, y1, ... = consecutive parts of x along axis") \
    X(SLICE, slice, movement, slice, ANY, "y = x[starts:ends:steps], along axes") \
    X(PAD, pad, movement, pad, ANY, "y = x with pads elements before and after each of axes") \
    X(TILE, tile, movement, tile, ANY, "y[i] = x[i mod length], repeats times along each axis") \
    X(EXPAND, expand, movement, expand, ANY, "y = x, broadcast to the shape of y") \
    X(GATHER, gather, movement, gather, ANY, \
      "y[i, j, k] = x[i, indices[j], k], where i is the axes before axis and k those after") \
    X(GATHER_ELEMENTS, gather_elements, movement, gather_elements, ANY, \
      "y[i, j, k] = x[i, indices[i, j, k], k], where j is along axis") \
    X(DEPTH_TO_SPACE, depth_to_space, movement, depth_to_space, ANY, \
      "y[n, c, h * blocksize + i, w * blocksize + j] = x[n, (i, j, c) or (c, i, j), h, w]") \
    X(SPACE_TO_DEPTH, space_to_depth, movement, space_to_depth, ANY, \
      "y[n, (i, j, c) or (c, i, j), h, w] = x[n, c, h * blocksize + i, w * blocksize + j]") \
    X(TRILU, trilu, movement, trilu, ANY, \
      "y[i, j] = (upper ? j - i >= k : j - i <= k) ? x[i, j] : 0, in the last two axes")
/* clang-format on */

/* Lists are empty by default, and a negative axis counts from the end. */

typedef struct tw_transpose_attrs {
    tw_list perm; /* empty reverses the axes */
} tw_transpose_attrs;

typedef struct tw_concat_attrs {
    int64_t axis; /* default 0 */
} tw_concat_attrs;

/* With neither `split` nor `num_outputs`, the last output that is given is the last part. */
typedef struct tw_split_attrs {
    int64_t axis;        /* default 0 */
    tw_list split;       /* the lengths of the parts */
    int64_t num_outputs; /* of equal parts, but for a shorter end; default 0, for not given */
} tw_split_attrs;

typedef struct tw_slice_attrs {
    tw_list starts, ends;
    tw_list axes;  /* empty is 0, 1, ... */
    tw_list steps; /* not 0; empty is all 1 */
} tw_slice_attrs;

typedef enum tw_pad_mode {
    TW_PAD_CONSTANT = 0,
    TW_PAD_REFLECT = 1,
    TW_PAD_EDGE = 2,
    TW_PAD_WRAP = 3
} tw_pad_mode;

typedef struct tw_pad_attrs {
    tw_pad_mode mode;      /* default TW_PAD_CONSTANT */
    tw_list pads;          /* before each of `axes`, then after each; a negative one crops */
    double constant_value; /* cast or quantized to the type; default 0 */
    tw_list axes;          /* empty is all */
} tw_pad_attrs;

typedef struct tw_tile_attrs {
    tw_list repeats; /* for each axis; empty is all 1 */
} tw_tile_attrs;

typedef struct tw_gather_attrs {
    int64_t axis; /* default 0 */
} tw_gather_attrs, tw_gather_elements_attrs;

/* How channels are numbered. */
typedef enum tw_block_mode {
    TW_BLOCK_DCR = 0, /* by the place in a block, then by the channel of the image */
    TW_BLOCK_CRD = 1  /* the other way round */
} tw_block_mode;

typedef struct tw_depth_to_space_attrs {
    int64_t blocksize;  /* above 0; default 1 */
    tw_block_mode mode; /* default TW_BLOCK_DCR */
} tw_depth_to_space_attrs, tw_space_to_depth_attrs;

typedef struct tw_trilu_attrs {
    int64_t upper; /* 0 or 1; default 1 */
    int64_t k;     /* default 0 */
} tw_trilu_attrs;

/* Their members of tw_op. */
#define TW_MOVEMENT_ATTRIBUTES                \
    tw_transpose_attrs transpose;             \
    tw_concat_attrs concat;                   \
    tw_split_attrs split;                     \
    tw_slice_attrs slice;                     \
    tw_pad_attrs pad;                         \
    tw_tile_attrs tile;                       \
    tw_gather_attrs gather;                   \
    tw_gather_elements_attrs gather_elements; \
    tw_depth_to_space_attrs depth_to_space;   \
    tw_space_to_depth_attrs space_to_depth;   \
    tw_trilu_attrs trilu;

#endif
