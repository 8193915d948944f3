/* NumPy's .npy files. */
#ifndef VALIDATION_NPY_H
#define VALIDATION_NPY_H

#include <stdio.h>

#include <twinop/tensor.h>

#include "validation/support/problem.h"

/* No tensor that the command handles may be larger. */
#define MAX_TENSOR_BYTES (INT64_C(1) << 40)

struct npy_array {
    tw_desc desc; /* dense, of a type that NumPy has */
    void *data;   /* row-major, in the host's byte order; never NULL; release it with free */
};

/* The problem starts with the path. */
bool npy_read(const char *path, struct npy_array *array, struct problem *problem);

/* The type of the file that holds a tensor: u8 for qu8, u16 for bf16, and so on. */
tw_dtype npy_dtype_for(tw_dtype dtype);

/* Writes row-major elements. False, with errno set, if the stream fails. */
bool npy_write(FILE *stream, const tw_desc *desc, const void *dense);

#endif
