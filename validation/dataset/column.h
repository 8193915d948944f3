/* The values that one key takes in a sweep, with its ranges left unexpanded. */
#ifndef VALIDATION_COLUMN_H
#define VALIDATION_COLUMN_H

#include <stdint.h>

#include "validation/case/keys.h"
#include "validation/dataset/sets.h"

struct column {
    const struct yaml_node *key;
    bool shape;
    uint64_t length; /* at least 1; saturated */
    size_t room;     /* that column_setting needs */
    struct cell *cells;
    int cell_count;
};

/* `kind` is KEY_LIST exactly where a flat sequence of numbers would be ambiguous. The column needs
 * column_free whatever the result. */
bool column_read(struct reading *reading, struct yaml_pair pair, enum key_value kind,
                 struct column *column);
void column_free(struct column *column);

/* The value may be written to `room`. It is NULL where the key is to be left out. */
struct setting column_setting(const struct column *column, uint64_t index, char *room);

/* The index at which its written value of this number ends, or its last one does. */
uint64_t column_corner(const struct column *column, int number);

#endif
