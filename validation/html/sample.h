/* Picks the failures that the page shows in full, as they come. Failures of one operator, type and
 * symptom are of a kind. The first of each kind goes before the second of any, and if the kinds
 * alone are too many, those of a rare operator, type or symptom go first. */
#ifndef VALIDATION_SAMPLE_H
#define VALIDATION_SAMPLE_H

#include "validation/html/listing.h"

enum { MOST_SHOWN = 300, MOST_SYMPTOMS = 63, TYPES = 32 };

struct shown {
    int op, type;
    int64_t rank;  /* the higher, the sooner it gives way */
    int64_t order; /* of arrival */
    char *markup;
};

/* Starts zeroed. */
struct sample {
    int count, weakest;
    int64_t offered;
    struct shown at[MOST_SHOWN];
    struct names symptoms;
    uint16_t (*seen[MOST_NAMES + 1])[MOST_SYMPTOMS + 1]; /* by operator, type and symptom */
    int kinds_of_op[MOST_NAMES + 1], kinds_of_type[TYPES], kinds_of_symptom[MOST_SYMPTOMS + 1];
};

void sample_offer(struct sample *sample, int op, int type, const json_t *record);
/* So that each symptom of a cell shows before any repeats. No more may be offered then. */
void sample_sort(struct sample *sample);
void sample_free(struct sample *sample);

#endif
