/* The views of the array that `twinop ops --json` prints. */
#ifndef VALIDATION_OPS_H
#define VALIDATION_OPS_H

#include <jansson.h>
#include <stdbool.h>

void ops_print_text(const json_t *ops, bool in_full);
/* docs/operators.md */
void ops_print_page(const json_t *ops);

#endif
