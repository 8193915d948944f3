#include "validation/case/spelling.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "validation/support/typing.h"

bool read_word(const char *text, const char *const words[], int *index, struct problem *problem)
{
    for (int i = 0; words[i]; i++)
        if (!strcasecmp(words[i], text)) {
            *index = i;
            return true;
        }
    struct suggestion suggestion = suggestion_for(text);
    for (int i = 0; words[i]; i++)
        suggestion_consider(&suggestion, words[i]);
    problem_set(problem, "unknown value \"%.80s\"", text);
    suggestion_append(&suggestion, problem);
    for (int i = 0; words[i]; i++)
        problem_append(problem, "%s%s",
                       !i             ? "; it must be "
                       : words[i + 1] ? ", "
                                      : " or ",
                       words[i]);
    return false;
}

bool read_switch(const char *text, bool *on, struct problem *problem)
{
    static const char *const words[] = {"true", "false", "on", "off", "yes", "no", NULL};
    int word = 0;
    const bool known = read_word(text, words, &word, problem);
    *on = word % 2 == 0;
    return known;
}

bool read_dtype(const char *text, tw_dtype *dtype, struct problem *problem)
{
    /* Those of NumPy and PyTorch, of OpenCL C, and of MLIR and the like. */
    static const char *const other_names[][3] = {[TW_U8] = {"uint8", "uchar"},
                                                 [TW_S8] = {"int8", "char"},
                                                 [TW_U16] = {"uint16", "ushort"},
                                                 [TW_S16] = {"int16", "short", "i16"},
                                                 [TW_U32] = {"uint32", "uint"},
                                                 [TW_S32] = {"int32", "int", "i32"},
                                                 [TW_S64] = {"int64", "long", "i64"},
                                                 [TW_F16] = {"float16", "half", "fp16"},
                                                 [TW_BF16] = {"bfloat16"},
                                                 [TW_F32] = {"float32", "float", "fp32"},
                                                 [TW_QU8] = {"quint8"},
                                                 [TW_QS8] = {"qint8"}};
    const char *names[64] = {0};
    if (!strcasecmp(text, "i8"))
        return FAIL(problem, "\"%s\" has one byte to some and eight to NumPy; write s8 or s64",
                    text);
    if (!strcasecmp(text, "f64") || !strcasecmp(text, "float64") || !strcasecmp(text, "double"))
        return FAIL(problem, "\"%s\" is not supported; the widest float is f32", text);
    for (*dtype = TW_BOOL; tw_dtype_describe(*dtype); ++*dtype) {
        for (int i = 0; *dtype < COUNT(other_names) && i < COUNT(*other_names); i++)
            if (other_names[*dtype][i] && !strcasecmp(other_names[*dtype][i], text))
                return true;
        names[*dtype - TW_BOOL] = tw_dtype_describe(*dtype)->name;
    }
    int index = 0;
    const bool known = read_word(text, names, &index, problem);
    *dtype = TW_BOOL + index;
    return known;
}

/* Reads a decimal integer with the spaces around it, and moves past them. */
static bool take_integer(const char **text, int64_t *value)
{
    char *end = NULL;
    errno = 0;
    *value = strtoll(*text, &end, 10);
    const bool ok = end != *text && !errno;
    *text = end + strspn(end, " \t");
    return ok;
}

bool read_integer(const char *text, int64_t least, int64_t most, int64_t *value,
                  struct problem *problem)
{
    const char *rest = text;
    return (take_integer(&rest, value) && !*rest && *value >= least && *value <= most) ||
           FAIL(problem, "\"%.80s\" is not a whole number from %" PRId64 " to %" PRId64, text,
                least, most);
}

bool read_seed(const char *text, uint64_t *seed, struct problem *problem)
{
    int64_t value = 0; /* signed, as JSON readers hold no more */
    const bool ok = read_integer(text, 0, INT64_MAX, &value, problem);
    *seed = (uint64_t)value;
    return ok;
}

bool read_amount(const char *text, double *amount, struct problem *problem)
{
    char *end = NULL;
    *amount = strtod(text, &end);
    return (end != text && !*end && isfinite(*amount) && !signbit(*amount)) ||
           FAIL(problem, "\"%.80s\" is not a number of 0 or more", text);
}

bool read_shape(const char *text, struct shape *shape, struct problem *problem)
{
    const bool commas = strchr(text, ',');
    shape->rank = 0;
    if (!strcasecmp(text, "scalar"))
        return true;
    for (const char *rest = text; shape->rank < MAX_WRITTEN_RANK;) {
        if (!take_integer(&rest, &shape->at[shape->rank++]))
            break;
        if (!*rest)
            return true;
        /* Never both: 4x3,5x6 is two shapes, and 4x65,536 has two axes. */
        const size_t sign = commas ? *rest == ',' : times_length(rest);
        if (!sign)
            break;
        rest += sign;
    }
    if (shape->rank == MAX_WRITTEN_RANK)
        return FAIL(problem, "\"%.80s\" has too many axes; the most is %d", text, TW_MAX_RANK);
    return FAIL(problem, "\"%.80s\" is not a shape like 4x3, 7 or scalar, of 64-bit lengths", text);
}

bool read_ranges(const char *text, struct ranges *ranges, struct problem *problem)
{
    *ranges = (struct ranges){0};
    if (!*text)
        return true;
    for (const char *rest = text; ranges->count < TW_MAX_RANK;) {
        const int axis = ranges->count++;
        if (!take_integer(&rest, &ranges->box.begin[axis]) || *rest++ != ':' ||
            !take_integer(&rest, &ranges->box.end[axis]))
            break;
        if (!*rest)
            return true;
        if (*rest++ != ',')
            break;
    }
    return FAIL(problem, "\"%.80s\" is not a range for each axis, like 0:2,4:9", text);
}

void print_shape(FILE *stream, int rank, const int64_t shape[])
{
    if (!rank)
        fputs("scalar", stream);
    for (int axis = 0; axis < rank; axis++)
        fprintf(stream, "%s%" PRId64, axis ? "x" : "", shape[axis]);
}

void print_ranges(FILE *stream, const struct ranges *ranges)
{
    for (int axis = 0; axis < ranges->count; axis++)
        fprintf(stream, "%s%" PRId64 ":%" PRId64, axis ? "," : "", ranges->box.begin[axis],
                ranges->box.end[axis]);
}

void print_amount(FILE *stream, double amount)
{
    char text[32];
    for (int digits = 1; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, amount);
        if (strtod(text, NULL) == amount)
            break;
    }
    /* 100 rather than 1e+02. */
    if (amount >= 1 && amount < 1e9 && amount == floor(amount))
        fprintf(stream, "%.0f", amount);
    else
        fputs(text, stream);
}
