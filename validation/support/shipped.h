/* The files under datasets/, which make embeds so that the command works alone. */
#ifndef VALIDATION_SHIPPED_H
#define VALIDATION_SHIPPED_H

struct shipped_file {
    const char *name; /* "datasets/comparison.yaml" */
    const char *text;
};

/* A user writes twinop:NAME for the file datasets/NAME. */
#define SHIPPED_PREFIX "twinop:"
#define SHIPPED_FOLDER "datasets/"

/* The one that is no dataset. */
#define TOLERANCES "datasets/tolerances" /* a file, with .yaml, and a folder */

/* Ends with a NULL name. */
extern const struct shipped_file shipped_files[];

#endif
