#ifndef VALIDATION_KERNEL_LOG_H
#define VALIDATION_KERNEL_LOG_H

#include <stdio.h>

/* Prints a compiler's log with the user's own files and lines. NVIDIA's and Oclgrind's ignore the
 * #line marks of the source, and say <kernel>:N or input.cl:N for the Nth line of all of it. */
void print_build_log(FILE *stream, const char *log, const char *source);

#endif
