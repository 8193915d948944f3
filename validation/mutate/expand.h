/* Expanding macros as the compiler does, but knowing which tokens of the source each result needs.
 */
#ifndef VALIDATION_EXPAND_H
#define VALIDATION_EXPAND_H

#include "validation/mutate/token.h"
#include "validation/support/json.h"

struct piece {
    const char *text;
    int origin;
    enum { PIECE_PLAIN, PIECE_SPENT, PIECE_DIRECTIVE, PIECE_END_OF_MACRO } role;
};

struct pieces {
    struct piece *at;
    int count, room;
};

/* An origin is a token's number or, past the last of those, a pair of origins. */
struct expansion {
    const struct tokens *tokens;
    struct pieces code;
    int (*pairs)[2];
    int pair_count, pair_room;
    json_t *macros; /* the # of each one's definition */
    bool *busy;     /* by that #: it is being expanded */
    json_t *pasted; /* holds the text of those pieces */
};

/* Only the tokens that are `live` count, so conditions are not read. */
void expand(const struct tokens *tokens, const bool live[], struct expansion *expansion);
void expansion_free(struct expansion *expansion);

/* Sets the tokens of this origin. `marks` has room for the tokens, and then the pairs. */
void mark_origin(const struct expansion *expansion, int origin, bool marks[]);

#endif
