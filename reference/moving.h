/* What the references of the movement family are written with. */
#ifndef REFERENCE_MOVING_H
#define REFERENCE_MOVING_H

#include "reference/writing.h"

/* An element of an output, and the element of an input that it is. */
typedef struct ref_move {
    int output;
    int64_t to[TW_MAX_RANK];
    int input;                 /* starts as 0 */
    int64_t from[TW_MAX_RANK]; /* starts as `to` */
} ref_move;

/* Completes a move, or says with false that the element is filled in. */
typedef bool ref_origin(const ref_call *call, ref_move *move);

/* Puts every element of every output. `filler` is a number, not a stored value. */
void ref_rearrange(ref_call *call, ref_origin *origin, double filler);

int64_t ref_index_of(const ref_tensor *tensor, const int64_t at[]);

static inline int ref_axis(const ref_tensor *tensor, int64_t written)
{
    return (int)((written + tensor->rank) % tensor->rank);
}

/* Describes an output as input 0 is, and returns it. */
ref_tensor *ref_describe_moved(ref_call *call, int output);

/* Gives an axis of y the length, valid range and scales of an axis of x. */
void ref_take_axis(ref_tensor *y, int to, const ref_tensor *x, int from);

/* Gives an axis of y a length, and makes all of it valid. */
void ref_set_axis(ref_tensor *y, int axis, int64_t length);

static inline bool ref_is_valid_at(const ref_tensor *tensor, int axis, int64_t index)
{
    return index >= tensor->valid.begin[axis] && index < tensor->valid.end[axis];
}

static inline bool ref_is_all_valid(const ref_tensor *tensor, int axis)
{
    return tensor->valid.begin[axis] == 0 && tensor->valid.end[axis] == tensor->shape[axis];
}

#endif
