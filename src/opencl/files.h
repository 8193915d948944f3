/* The library's own files: the cache of programs, and tunings. */
#ifndef TWI_FILES_H
#define TWI_FILES_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/uio.h>

uint64_t twi_hash(const void *bytes, size_t count);

/* `given`, or else the usual folder. False if there is no home, or the path is too long. */
bool twi_find_cache(const char *given, char path[PATH_MAX]);

/* A regular file of at most so many bytes, with a 0 after them, to be freed. NULL sets errno. */
char *twi_read_file(const char *path, size_t most, size_t *size);

void twi_make_parents(const char *path);

/* Readers see the old file or all of the new one, even after a power cut. Only its owner may read
 * it, unless the old one allowed more. False sets errno. */
bool twi_replace_file(const char *path, const struct iovec pieces[], int count);

#endif
