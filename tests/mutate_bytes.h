/* Seeded damage for the tests of parsers, which must answer any input and not crash. */
#ifndef TESTS_MUTATE_BYTES_H
#define TESTS_MUTATE_BYTES_H

#include <string.h>

#include "validation/support/random.h"

/* Changes, removes or copies up to three bytes, and returns the new count, which is no larger.
 * Copies keep to the input's own alphabet, and so get further into a parser than noise does. */
static inline size_t mutate_bytes(char *bytes, size_t count, uint64_t seed)
{
    for (uint64_t edit = 0; edit <= seed % 3 && count > 1; edit++) {
        const uint64_t bits = random_at(seed, edit);
        const size_t at = (bits >> 16) % count;
        if (bits % 4 == 0)
            bytes[at] = (char)(bits >> 8);
        else if (bits % 4 == 1)
            memmove(bytes + at, bytes + at + 1, --count - at);
        else
            bytes[at] = bytes[(bits >> 40) % count];
    }
    return count;
}

#endif
