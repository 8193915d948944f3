/* The least that any implementation must do for a case, by which `bench` rates its time. */
#ifndef VALIDATION_WORKLOAD_H
#define VALIDATION_WORKLOAD_H

#include "validation/judge/arena.h"

struct workload {
    double bytes, operations;
};

struct workload workload_of(const struct arena *arena, const struct truth *truth);

#endif
