/* The files that make up a dataset: the one that was named, and all that it includes. */
#ifndef VALIDATION_SOURCE_H
#define VALIDATION_SOURCE_H

#include "validation/dataset/yaml.h"

enum { MAX_SOURCES = 64 };

struct source {
    struct yaml_node *root;
    const struct yaml_node *sets; /* a map, or NULL */
    bool shipped;
    char *identity; /* the same by whatever path the file is reached */
    char *directory;
    bool complete; /* false while its includes are being read */
    /* Where its sets are looked for, in order: itself, then what it includes. */
    const struct source *scope[MAX_SOURCES];
    int scope_count;
};

struct sources {
    struct source files[MAX_SOURCES]; /* the named one first */
    int count;
};

/* `sources` starts zeroed, and needs sources_free whatever the result. */
bool sources_read(struct sources *sources, const char *name, bool shipped, struct problem *problem);
void sources_free(struct sources *sources);

#endif
