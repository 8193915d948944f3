/* A job as a list of dispatches. Every shape here has all TW_MAX_RANK axes: a tensor's own are the
 * last. */
#ifndef BACKENDS_GLES_PLAN_H
#define BACKENDS_GLES_PLAN_H

#include "backends/gles/device.h"

enum {
    LAST_AXIS = TW_MAX_RANK - 1,
    /* All that ES promises. The inputs and outputs are bound in order, so an operator with four
     * has no scratch memory. */
    BINDINGS = 4,
    SCRATCH = BINDINGS - 1,
    MOST_OPERANDS = 5,
    MOST_DISPATCHES = 17 /* two folds of 2^31 elements, and a step */
};

/* Where a shader finds an element for each index. */
struct operand {
    const char *name; /* in the shader */
    int binding;
    tw_dtype dtype;
    int64_t offset, strides[TW_MAX_RANK];
};

/* A shader, to be run at each index of a box. */
struct step {
    const char *source;
    const char *defines; /* lines of GLSL, or NULL */
    tw_box box;
    struct operand operands[MOST_OPERANDS]; /* the narrowest output is the last */
    GLuint arguments[4];
    GLuint level[4]; /* of a fold */
};

/* A step's program, and its uniforms as shaders/engines/walk.glsl describes them. */
struct dispatch {
    GLuint program;
    int axes, operands;
    GLuint runs, sizes[TW_MAX_RANK], offsets[MOST_OPERANDS], strides[TW_MAX_RANK * MOST_OPERANDS];
    GLuint arguments[4], level[4];
};

/* Once `error` holds a failure, adding to a plan does nothing. */
struct plan {
    struct device *device;
    const tw_job *job;
    tw_error error;
    int count;
    struct dispatch dispatches[MOST_DISPATCHES];
    int64_t scratch_bytes;
    tw_allocation table; /* what the scratch memory starts with */
    GLuint buffers[BINDINGS];
};

/* planners.c */
void plan_job(struct plan *plan);

/* operand.c. Tensors are numbered as they are bound. */
const tw_desc *tensor_of(const tw_job *job, int tensor);
tw_box whole_box(const tw_desc *desc);
tw_box window_box(const tw_job *job, int tensor);
int64_t box_elements(const tw_box *box);
struct operand renamed(const char *name, struct operand operand);
struct operand tensor_operand(const struct plan *plan, const char *name, int tensor);
/* The scale and zero point of each element of a tensor. */
struct operand channel_operand(struct plan *plan, const char *name, int tensor);
/* Fresh scratch memory, from index 0 to the box's end. Axes of length 1 are broadcast. */
struct operand scratch_operand(struct plan *plan, const char *name, tw_dtype dtype,
                               const tw_box *box);
/* It is never loaded: its place is the index on this axis. */
struct operand index_operand(const char *name, int axis);

/* step.c */
void plan_step(struct plan *plan, const struct step *step);
/* Reduces the last `axes` axes of the step's first operand, `terms`, to a pair of words. */
struct operand plan_fold(struct plan *plan, struct step step, int axes);
void dispatch_all(const struct plan *plan);

#endif
