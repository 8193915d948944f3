/* The values of a case's keys, from and to text. What is printed is safe in a shell. */
#ifndef VALIDATION_SPELLING_H
#define VALIDATION_SPELLING_H

#include <stdio.h>

#include "validation/case/case.h"

/* Words are read in any letter case. `words` ends with NULL. */
bool read_word(const char *text, const char *const words[], int *index, struct problem *problem);
/* true, on or yes, and their opposites: YAML's libraries turn one into another. */
bool read_switch(const char *text, bool *on, struct problem *problem);
bool read_dtype(const char *text, tw_dtype *dtype, struct problem *problem);
bool read_integer(const char *text, int64_t least, int64_t most, int64_t *value,
                  struct problem *problem);
bool read_seed(const char *text, uint64_t *seed, struct problem *problem);
/* Finite, and not negative. */
bool read_amount(const char *text, double *amount, struct problem *problem);
bool read_shape(const char *text, struct shape *shape, struct problem *problem);
bool read_ranges(const char *text, struct ranges *ranges, struct problem *problem);

void print_shape(FILE *stream, int rank, const int64_t shape[]);
void print_ranges(FILE *stream, const struct ranges *ranges);
void print_amount(FILE *stream, double amount);

bool read_element(const char *text, ref_type type, uint64_t *bits, struct problem *problem);
/* A list, or @file.npy in `directory`. A file may have any type if `dtype` is unset. */
bool read_elements(const char *text, const char *directory, tw_dtype dtype,
                   struct elements *elements, struct problem *problem);
/* The same for zero points, which become s32 from a file of any integers. */
bool read_zeros(const char *text, const char *directory, struct elements *zeros,
                struct problem *problem);
void elements_free(struct elements *elements);

void print_element(FILE *stream, ref_type type, uint64_t bits);
/* Such a one is printed as its bits. */
bool is_unusual_nan(ref_type type, uint64_t bits);
void print_elements(FILE *stream, const struct elements *elements);

/* A path has %XX for each byte that a shell or a case line would not take as it is. Release what is
 * read with free. */
char *read_path(const char *encoded, const char *directory);
void print_path(FILE *stream, const char *path);

#endif
