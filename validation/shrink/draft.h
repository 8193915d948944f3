/* A case under edit. The edits keep data, scales, windows and valid regions in step with the
 * shapes; whether the result is valid is for the library to say. */
#ifndef VALIDATION_DRAFT_H
#define VALIDATION_DRAFT_H

#include "validation/case/case.h"

/* It borrows from the case that it was made of, which must outlast it. Of each tensor's `desc`,
 * only the shape is kept up. */
struct draft {
    struct test_case c;
    bool in_frame[MAX_TENSORS]; /* inputs with their own shape, and outputs with all the axes */
    void **owned;
    int owned_count;
};

/* All the axes of this length that lie `back` places before the last; or anywhere. */
struct axis {
    int back;
    int64_t length;
};

enum { ANYWHERE = -1 };

/* What stays of an axis: `count` places from `begin`, with `gap` left out after the first `head`.
 */
struct cut {
    int64_t begin, count, head, gap;
};

/* The shape that the data inputs broadcast to. */
tw_desc frame_of(const struct test_case *c);

/* A data input; or a condition, indices or a parameter whose shape is written, and not derived. */
bool has_own_shape(const struct test_case *c, int input);

/* Of all the inputs. */
int64_t input_elements(const struct test_case *c);

struct draft draft_of(const struct test_case *c);
void draft_free(struct draft *draft);

/* Gives a list `count` zeros of the draft's own, and returns what it held. */
const void *draft_replace(struct draft *draft, struct elements *list, int64_t count);

/* Makes a list the draft's own, so that it can be written to, and is spelled out. */
void draft_own(struct draft *draft, struct elements *list);

/* Turns the fills into the values that they give. It fails for want of memory. */
bool draft_freeze(struct draft *draft);

/* The reverse, with other data. */
void draft_thaw(struct draft *draft, enum fill fill);

void draft_cut(struct draft *draft, struct axis axis, struct cut cut);

/* Removes an axis whose length is 1. */
void draft_drop(struct draft *draft, int back);

/* Moves all of an axis into the next one, and leaves it with length 1. */
void draft_fold(struct draft *draft, int back);

/* Gives each data input the whole frame. */
void draft_spread(struct draft *draft);

#endif
