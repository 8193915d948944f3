/* Collections that stay small however many records come, and count what they leave out. */
#ifndef VALIDATION_LISTING_H
#define VALIDATION_LISTING_H

#include "validation/support/json.h"
#include "validation/support/memory.h"

/* The markup of the first few items of some kind. Starts zeroed, and must stay in place. */
struct listing {
    struct text text;
    int64_t count, left_out;
};

/* Counts an item. It gives the stream to print it to, or NULL if there are `most` already. */
FILE *listing_add(struct listing *listing, int most);
void listing_put(FILE *stream, const struct listing *listing);
void listing_free(struct listing *listing);

enum { MOST_NAMES = 255, OTHER_NAME = MOST_NAMES };

/* Numbers texts from 0 as they come. Starts zeroed. */
struct names {
    json_t *numbers; /* by as much of the text as is shown */
    int count;
    char *markup[MOST_NAMES];
};

/* Each new text after the first `most` gets OTHER_NAME. */
int names_number(struct names *names, const char *text, int most);
void names_free(struct names *names);

#endif
