/* What the buffers hold before a run, and what they may hold after it. */
#include "validation/repro/program/program.h"

enum { SHOWN_ELEMENTS = 10 };

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    if (memory)
        return memory;
    fputs("out of host memory\n", stderr);
    finish(NO_VERDICT);
}

char *join(pieces text)
{
    size_t length = 0;
    for (pieces piece = text; *piece; piece++)
        length += strlen(*piece);
    char *joined = allocate(length, 1);
    for (char *end = joined; *text; text++)
        end = stpcpy(end, *text);
    return joined;
}

struct words {
    pieces rest;
    const char *at;
};

/* A word ends with a space or with its piece. NULL past the last. */
static const char *next_word(struct words *words)
{
    while (!words->at || !*words->at) {
        if (!*words->rest)
            return NULL;
        words->at = *words->rest++;
    }
    const char *word = words->at;
    words->at += strcspn(words->at, " ");
    words->at += strspn(words->at, " ");
    return word;
}

unsigned char *repeat_values(enum type type, pieces values, size_t bytes)
{
    unsigned char *memory = allocate(bytes + sizeof(uint64_t), 1);
    struct words words = {values, NULL};
    size_t period = 0;
    for (const char *word; period < bytes && (word = next_word(&words)); period += bytes_of(type))
        store_element(type, memory + period, 0, parse_value(type, word));
    for (size_t i = period; i < bytes; i++)
        memory[i] = memory[i - period];
    return memory;
}

/* Finds the nth element in row-major order, and returns its place in the buffer. */
static int64_t locate(const struct tensor *tensor, int64_t n, int64_t index[MOST_AXES])
{
    int64_t place = tensor->offset;
    for (int axis = tensor->rank; axis-- > 0; n /= tensor->shape[axis]) {
        index[axis] = n % tensor->shape[axis];
        place += index[axis] * tensor->strides[axis];
    }
    return place;
}

unsigned char *first_contents(int buffer)
{
    const struct buffer *home = &repro.buffers[buffer];
    unsigned char *bytes = repeat_values(home->type, home->pattern, home->bytes);
    if (home->cleared)
        memset(bytes + home->scratch_begin, 0, home->scratch_end - home->scratch_begin);
    for (const struct tensor *tensor = repro.tensors; tensor->name; tensor++) {
        if (tensor->buffer != buffer || tensor->in_place)
            continue;
        struct words words = {tensor->values ? tensor->values : tensor->expected, NULL};
        int64_t index[MOST_AXES], n = 0;
        for (const char *word; (word = next_word(&words)); n++)
            store_element(tensor->type, bytes, locate(tensor, n, index),
                          tensor->cleared
                              ? 0
                              : (tensor->values ? parse_value : poison_of)(tensor->type, word));
    }
    return bytes;
}

static bool is_inside(const struct region *region, int rank, const int64_t index[])
{
    for (int axis = 0; axis < rank; axis++)
        if (index[axis] < region->begin[axis] || index[axis] >= region->end[axis])
            return false;
    return true;
}

static void show_wrong(const struct tensor *tensor, const int64_t index[], const char *expected,
                       uint64_t got, bool unwritten)
{
    printf("%s[", tensor->name);
    for (int axis = 0; axis < tensor->rank; axis++)
        printf("%s%" PRId64, axis ? ", " : "", index[axis]);
    fputs("] is ", stdout);
    show_value(tensor->type, got);
    printf("%s; expected %.*s\n", unwritten ? ", as before the run" : "",
           (int)strcspn(expected, " "), expected);
}

/* It undoes each write in the window, so that any change that is left is a stray one. */
static bool check_output(const struct tensor *tensor, const unsigned char *before,
                         unsigned char *after, bool flushes)
{
    struct words words = {tensor->expected, NULL};
    int64_t index[MOST_AXES] = {0}, n = 0, wrong = 0;
    for (const char *word; (word = next_word(&words)); n++) {
        const int64_t place = locate(tensor, n, index);
        const uint64_t got = load_element(tensor->type, after, place);
        const uint64_t old = load_element(tensor->type, before, place);
        if (is_inside(&tensor->window, tensor->rank, index))
            store_element(tensor->type, after, place, old);
        if (is_inside(&tensor->judged, tensor->rank, index) &&
            !is_allowed(tensor->type, word, flushes, got) && wrong++ < SHOWN_ELEMENTS)
            show_wrong(tensor, index, word, got, got == old);
    }
    if (wrong)
        printf("%s: %" PRId64 " of %" PRId64 " elements are wrong\n", tensor->name, wrong, n);
    return !wrong;
}

bool check_buffer(int buffer, const unsigned char *before, unsigned char *after, bool flushes)
{
    const struct buffer *home = &repro.buffers[buffer];
    bool right = true;
    for (const struct tensor *tensor = repro.tensors; tensor->name; tensor++)
        if (tensor->buffer == buffer && tensor->expected)
            right &= check_output(tensor, before, after, flushes);
    size_t first = 0, count = 0;
    for (size_t i = 0; i < home->bytes; i++)
        if (after[i] != before[i] && (i < home->scratch_begin || i >= home->scratch_end) &&
            !count++)
            first = i;
    if (count)
        printf("a stray write changed %zu of the bytes in the buffer of %s; the first is byte %zu "
               "(element %zu), from 0x%02x to 0x%02x\n",
               count, home->name, first, first / bytes_of(home->type), before[first], after[first]);
    return right && !count;
}
