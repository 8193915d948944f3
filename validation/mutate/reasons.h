/* Why some mutants survive. A reason is shown beside its survivor, and never changes the score. */
#ifndef VALIDATION_REASONS_H
#define VALIDATION_REASONS_H

#include "validation/dataset/yaml.h"
#include "validation/support/json.h"

/* Of a file, or for NULL those of our own kernels. NULL with a problem; else to be released with
 * yaml_tree_free. */
struct yaml_node *reasons_read(const char *path, struct problem *problem);

/* Whether one of an entry's `changes` is that of this mutant's record. */
bool is_change_of(const char *file, const char *change, const json_t *mutant);

/* NULL if there is none, or if `reasons` is. */
const char *reason_for(const struct yaml_node *reasons, const json_t *mutant);

#endif
