/* A coarse picture of where an output's wrong elements lie. Its columns are the last axis, and its
 * rows all the others in row-major order. */
#ifndef VALIDATION_MAP_H
#define VALIDATION_MAP_H

#include <jansson.h>

#include "validation/judge/box.h"

enum { MAP_HEIGHT = 16, MAP_WIDTH = 48 };

/* Starts zeroed. */
struct map {
    int64_t wrong[MAP_HEIGHT][MAP_WIDTH];
};

/* `index` is in row-major order. */
void map_add(struct map *map, const tw_desc *desc, int64_t index);

/* The `map` of a case record. */
json_t *map_record(const struct map *map, const tw_desc *desc, const char *name);

#endif
