/* An operator that twinop lacks, with a reference in the user's own C: a dataset's `reference`
 * block. docs/own-operators.md has the format. */
#ifndef VALIDATION_OWN_OP_H
#define VALIDATION_OWN_OP_H

#include "validation/kernel/kernel.h"

#define OWN_OP_UNQUANTIZED                                                                     \
    "your own operator takes no quantized type; use the integer type, and attributes for the " \
    "scale"

struct own_tensor {
    tw_tensor_info info;
    tw_dtype dtype; /* unset for that of the first input */
    int rank;       /* TW_RANK_UNSET unless the block gives its shape */
    struct formula shape[TW_MAX_RANK];
};

/* It lasts as long as the process. In a tw_op, attribute i is the bits of an s64 or an f32 in
 * reserved[i]. */
struct own_op {
    tw_op_info info;
    struct own_tensor tensors[MAX_TENSORS];
    tw_attribute_info attributes[MAX_KERNEL_ATTRIBUTES];
    char *path; /* of the dataset */
    char *source_path, *source, *entry;
    bool each;            /* the function takes one element of each input */
    const void *function; /* points to a pointer to it, once it is compiled */
    struct own_op *next;
};

const struct own_op *own_op_read(const struct yaml_node *root, const char *directory,
                                 struct problem *problem);

/* NULL for an operator of the library. */
struct own_op *own_op_of(tw_opcode code);

/* The type of an attribute's bits. */
static inline ref_type own_attribute_type(const tw_attribute_info *attribute)
{
    return tw_dtype_describe(attribute->kind == TW_ATTRIBUTE_FLOAT ? TW_F32 : TW_S64);
}

/* Whether the block says how this tensor's shape follows from the others'. */
static inline bool own_op_shapes(const tw_op_info *op, int tensor)
{
    return own_op_of(op->code) && own_op_of(op->code)->tensors[tensor].rank != TW_RANK_UNSET;
}

/* Completes the case's dense descriptors, as tw_validate would. */
bool own_op_describe(struct test_case *c, struct problem *problem);

/* Checks the run of a case that is laid out, as tw_validate_run would. */
bool own_op_check_run(const struct test_case *c, struct problem *problem);

/* Compiles the function with $CC, whose messages go to stderr, and loads it. */
bool own_op_compile(struct own_op *op, struct problem *problem);

/* Brings filled values within what a double holds. */
void own_op_fit_fill(ref_tensor *input);

/* Runs the compiled function on a call that is described. `unwritten` gets the number of an output
 * that it left incomplete, or -1. It fails only for want of memory. */
bool own_op_compute(const struct own_op *op, ref_call *call, int *unwritten);

#endif
