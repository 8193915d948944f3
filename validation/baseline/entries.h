/* A baseline as it is read, for the parts of this folder. */
#ifndef VALIDATION_BASELINE_ENTRIES_H
#define VALIDATION_BASELINE_ENTRIES_H

#include <twinop/plan.h>

#include "validation/baseline/baseline.h"
#include "validation/baseline/pattern.h"
#include "validation/dataset/yaml.h"

enum { BASELINE_FORMAT = 1, ANY_NUMBER = -1 };

struct entry {
    struct entry *next;
    char *reason;
    const struct yaml_node *variants, *symptoms; /* NULL for any */
    unsigned statuses;                           /* a bit for each; 0 for any */
    bool flaky;
    struct expression *where;
};

/* A case, or a pattern. */
struct listed {
    const struct entry *entry;
    struct pattern *pattern;
    char *stem;        /* the canonical line, up to its seed */
    int64_t seed, gen; /* or ANY_NUMBER */
    int order;
};

struct baseline {
    int file_count, case_count, pattern_count;
    struct yaml_node **files;
    struct entry *entries;
    struct listed *cases; /* sorted by stem, then as in the files */
    struct listed *patterns;
};

/* Takes the tree over. The baseline starts zeroed. */
bool baseline_add_file(struct baseline *baseline, struct yaml_node *root, struct problem *problem);

/* Of a canonical line. Gives the length of its stem. */
size_t split_seed(const char *line, int64_t *seed, int64_t *gen);

/* Whether a failure is the dataset's or the reference's, which no baseline excuses. */
bool is_own_failure(const json_t *record);

/* What a failure was before it became `flaky` or `xfail`; STATUS_FLAKY if that is lost. */
enum status first_status(const json_t *record);

/* The first entry that covers a failure, known or not, or a pass; or NULL. */
const struct entry *baseline_find(const struct baseline *baseline, const json_t *record);

#endif
