/* Several datasets, found by what a user calls them. */
#ifndef VALIDATION_SHELF_H
#define VALIDATION_SHELF_H

#include "validation/dataset/dataset.h"

/* Starts zeroed. */
struct shelf {
    struct dataset **at;
    int count;
};

/* A file, a directory of them, or twinop:NAME. */
bool shelf_add(struct shelf *shelf, const char *path, struct problem *problem);

/* Those that the suites are made of. */
bool shelf_add_shipped(struct shelf *shelf, struct problem *problem);

void shelf_free(struct shelf *shelf);

#endif
