#include "validation/dataset/range.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct range {
    int64_t first, last, step;
};

bool range_present(const char *text)
{
    return text[0] != '@' && strstr(text, "..");
}

/* A piece is an axis of a shape, or the whole of any other value. */
static size_t piece_length(const char *text, bool shape)
{
    return strcspn(text, shape ? "x" : "");
}

static bool piece_is_range(const char *piece, size_t length)
{
    return memmem(piece, length, "..", 2);
}

static bool take_integer(const char **at, int64_t *value)
{
    if (!isdigit((unsigned char)(*at)[**at == '-']))
        return false;
    char *end;
    errno = 0;
    *value = strtoll(*at, &end, 10);
    *at = end;
    return !errno;
}

static bool take_bound(const char **at, int64_t *value)
{
    if (strncmp(*at, "..", 2) != 0)
        return false;
    *at += 2;
    return take_integer(at, value);
}

static bool parse_range(const char *piece, size_t length, struct range *range)
{
    const char *at = piece, *end = piece + length;
    *range = (struct range){.step = 1};
    return take_integer(&at, &range->first) && take_bound(&at, &range->last) &&
           (at == end || take_bound(&at, &range->step)) && at == end;
}

static uint64_t range_length(struct range range)
{
    return saturated_sum(((uint64_t)range.last - (uint64_t)range.first) / (uint64_t)range.step, 1);
}

bool range_count(const char *text, bool shape, uint64_t *count, struct problem *problem)
{
    *count = 1;
    for (const char *piece = text;; piece++) {
        const size_t length = piece_length(piece, shape);
        if (piece_is_range(piece, length)) {
            const int shown = length < 80 ? (int)length : 80;
            struct range range;
            if (!parse_range(piece, length, &range))
                return FAIL(problem,
                            "\"%.*s\" is not a range of 64-bit integers, such as 1..130 or "
                            "0..64..8",
                            shown, piece);
            if (range.step <= 0)
                return FAIL(problem, "the step of the range %.*s must be above 0", shown, piece);
            if (range.last < range.first)
                return FAIL(problem,
                            "the range %.*s runs backwards; the order is FIRST..LAST..STEP", shown,
                            piece);
            *count = saturated_product(*count, range_length(range));
        }
        piece += length;
        if (!*piece)
            return true;
    }
}

void range_value(const char *text, bool shape, uint64_t count, uint64_t index, char *value)
{
    for (const char *piece = text;; piece++) {
        const size_t length = piece_length(piece, shape);
        struct range range;
        if (parse_range(piece, length, &range)) {
            count /= range_length(range);
            const uint64_t distance = index / count * (uint64_t)range.step;
            index %= count;
            value += snprintf(value, length, "%" PRId64, (int64_t)(range.first + distance));
        } else {
            value = mempcpy(value, piece, length);
        }
        piece += length;
        *value++ = *piece;
        if (!*piece)
            return;
    }
}
