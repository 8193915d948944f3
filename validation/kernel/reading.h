/* What the readers of the parts of a `kernel` block share. */
#ifndef VALIDATION_KERNEL_READING_H
#define VALIDATION_KERNEL_READING_H

#include "validation/kernel/kernel.h"

struct kernel_reading {
    struct user_kernel *kernel;
    const tw_op_info *op; /* the first */
    struct problem *problem;
};

/* `passed` says that its value reaches the kernel, as an argument or an option. */
bool formula_read(const struct kernel_reading *reading, const struct yaml_node *node,
                  const char *what, bool passed, struct formula *formula);
/* Of a shape, strides or a list attribute. The formula has only its text. */
bool list_name_read(const struct kernel_reading *reading, const struct yaml_node *node,
                    struct formula *formula);
bool options_pieces_read(const struct kernel_reading *reading, const struct yaml_node *node);

bool check_identifier(const struct yaml_node *node, const char *what, struct problem *problem);

/* Scratch buffers, launches with their arguments, and `zero`. */
bool launches_read(const struct kernel_reading *reading, const struct yaml_node *block);

/* The keys that say which cases it takes. This follows launches_read. */
bool filter_read(const struct kernel_reading *reading, const struct yaml_node *block);

/* The path and text of a block's `source`, with the files that it includes in quotes put in their
 * places. */
bool source_read(const struct yaml_node *block, const char *directory, char **path, char **source,
                 struct problem *problem);

#endif
