/* A user's kernel: a dataset's `kernel` block, with its source. docs/kernels.md has the format. */
#ifndef VALIDATION_KERNEL_H
#define VALIDATION_KERNEL_H

#include "validation/case/case.h"

enum {
    MAX_KERNEL_LAUNCHES = 8,
    MAX_KERNEL_ARGUMENTS = 128,
    MAX_KERNEL_SCRATCH = 8,
    MAX_KERNEL_ATTRIBUTES = 32
};

/* An expression, with what an error says of it. */
struct formula {
    struct expression *tree; /* NULL if there is none */
    char *text;
    int line;
};

/* An OpenCL C type that an argument can have. */
struct scalar_type {
    const char *name;
    tw_dtype dtype; /* that holds its bits */
    int64_t least, most;
};

/* Ends with a NULL name. */
extern const struct scalar_type scalar_types[];

struct kernel_argument {
    enum {
        PASS_TENSOR,
        PASS_SCRATCH,
        PASS_SCALES,
        PASS_ZEROS,
        PASS_SCALAR,
        PASS_LOCAL,
        PASS_LONGS
    } kind;
    int number; /* of the tensor, counting inputs and then outputs; or of the scratch buffer */
    const struct scalar_type *type;
    struct formula value; /* of a scalar, the bytes of local memory, or only the name of a list */
    int line;
};

struct kernel_launch {
    char *entry;
    int line, argument_count, dimensions;
    struct kernel_argument *arguments;
    struct formula global[3], local[3];
};

/* The kinds of case that a kernel gets from the shipped datasets only if it asks. */
enum ask { ASK_BROADCAST, ASK_IN_PLACE, ASK_EMPTY, ASK_SCALAR, ASK_OUT_OF_RANGE, ASK_COUNT };
extern const char *const ask_names[];

/* Sets of tensors and of attributes have a bit for each. */
struct user_kernel {
    char *path; /* of the dataset */
    const tw_op_info **ops;
    int op_count; /* they all have the same tensors and attributes */

    char *source_path, *source; /* the source stands alone, with #line marks */
    uint64_t hash;              /* of the source and the block */
    /* The options: a piece of text, then an expression's value, and so on. */
    struct option_piece {
        char *text;
        struct formula value;
    } * pieces;
    int piece_count;

    struct kernel_launch launches[MAX_KERNEL_LAUNCHES];
    int launch_count;
    struct kernel_scratch {
        char *name;
        struct formula bytes;
        bool cleared;
    } scratch[MAX_KERNEL_SCRATCH];
    int scratch_count;
    uint32_t passed, cleared; /* tensors */
    uint32_t optional;        /* those that are only passed so that they may be NULL */
    struct own_tolerances tolerances;

    uint64_t dtypes[MAX_TENSORS];         /* that it lists for each tensor; 0 if it lists none */
    char **values[MAX_KERNEL_ATTRIBUTES]; /* that it lists for each attribute, ending with NULL */
    uint32_t layouts;
    bool asks[ASK_COUNT];
    int only_in_place; /* the input that it always overwrites, or TW_NOT_IN_PLACE */
    struct formula where;

    /* What its expressions and arguments speak of. The rest it is taken to be blind to. */
    struct {
        uint32_t attributes, dtypes, scales, zeros, lists;
        uint32_t offsets; /* that reach the kernel itself */
    } names;
};

/* Reads the block of a dataset whose operators are `ops`. A kernel lasts as long as the process, so
 * that all workers run the same one whatever becomes of its files. */
const struct user_kernel *kernel_read(const struct yaml_node *root, const char *directory,
                                      const tw_op_info *const ops[], int op_count,
                                      struct problem *problem);

bool kernel_serves(const struct user_kernel *kernel, const tw_op_info *op);

/* Whether this is among the values that it lists for an attribute. */
bool kernel_lists(const struct user_kernel *kernel, int attribute, const char *text);

/* Whether its operator is the user's own too. NULL is not. */
static inline bool kernel_is_own(const struct user_kernel *kernel)
{
    return kernel && !tw_op_describe(kernel->ops[0]->code);
}

/* The one that was read from this path, or NULL. */
const struct user_kernel *kernel_known(const char *path);

#endif
