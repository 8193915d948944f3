#include "validation/baseline/setting.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "validation/case/spelling.h"
#include "validation/support/memory.h"
#include "validation/support/typing.h"

enum { MAX_WORDS = 64, MAX_TEXT = 256 };

static const char absent[] = "none";

static bool is_glob(const char *text)
{
    return strpbrk(text, "*?[");
}

static const tw_attribute_info *attribute_named(const tw_op_info *op, const char *name)
{
    for (int i = 0; i < op->attribute_count; i++)
        if (!strcmp(tw_op_attribute(op->code, i)->name, name))
            return tw_op_attribute(op->code, i);
    return NULL;
}

/* The words that the key can have, ending with NULL; or NULL if it takes numbers. `room` is zeroed.
 */
static const char *const *words_of(const tw_op_info *op, const struct wanted *wanted,
                                   const char *room[MAX_WORDS])
{
    static const char *const fixed[FIELD_COUNT][4] = {
        [FIELD_PRESENCE] = {absent, "auto"},
        [FIELD_WORKAROUNDS] = {"on", "off"},
        [FIELD_TAILS] = {"on", "off"},
        [FIELD_REFUSE] = {absent, "invalid", "unsupported"},
        [FIELD_NEEDS] = {"standard", "strict"}};
    int count = 0;
    switch (wanted->key.field) {
    case FIELD_ATTRIBUTE:
        return attribute_named(op, wanted->name)->choices;
    case FIELD_LAYOUT:
        return layout_names;
    case FIELD_FILL:
        return fill_names;
    case FIELD_DTYPE:
        for (tw_dtype dtype = TW_BOOL; tw_dtype_describe(dtype); dtype++)
            if (wanted->key.tensor != NO_TENSOR || op->dtypes & TW_DTYPE_BIT(dtype))
                room[count++] = tw_dtype_describe(dtype)->name;
        return room;
    case FIELD_INPLACE:
        room[count++] = absent;
        for (int i = 0; i < op->input_count; i++)
            room[count++] = tw_op_input(op->code, i)->name;
        return room;
    default:
        return *fixed[wanted->key.field] ? fixed[wanted->key.field] : NULL;
    }
}

static bool respell_word(const char *const words[], const char *text, FILE *stream,
                         struct problem *problem)
{
    int index = 0;
    for (int i = 0; is_glob(text) && words[i]; i++)
        if (!fnmatch(text, words[i], FNM_CASEFOLD))
            return fputs(text, stream) >= 0;
    return read_word(text, words, &index, problem) && fputs(words[index], stream) >= 0;
}

static bool respell_attribute(const tw_op_info *info, const char *name, const char *text,
                              FILE *stream, struct problem *problem)
{
    tw_op op = tw_op_default(info->code);
    tw_error error;
    char spelt[MAX_TEXT] = "";
    if (tw_op_set(&op, name, text, &error) != TW_OK)
        return FAIL(problem, "%s", error.message);
    tw_op_get(&op, name, spelt, sizeof spelt, NULL);
    return fputs(spelt, stream) >= 0;
}

static bool respell_numbers(enum field field, const char *text, FILE *stream,
                            struct problem *problem)
{
    struct shape shape;
    struct ranges ranges;
    struct elements elements = {0};
    int64_t integer = 0;
    bool ok = true;
    if (field == FIELD_SHAPE) {
        if ((ok = read_shape(text, &shape, problem)))
            print_shape(stream, shape.rank, shape.at);
    } else if (field == FIELD_SEED || field == FIELD_GEN) {
        if ((ok = read_integer(text, 0, INT64_MAX, &integer, problem)))
            fprintf(stream, "%" PRId64, integer);
    } else if (*text == '@' || !strcmp(text, absent) ||
               (field >= FIELD_VALUES && field <= FIELD_TOLERANCE) || field == FIELD_KERNEL) {
        fputs(text, stream);
    } else if (field == FIELD_WINDOW || field == FIELD_VALID) {
        if ((ok = read_ranges(text, &ranges, problem)))
            print_ranges(stream, &ranges);
    } else if ((ok = read_elements(text, NULL, field == FIELD_SCALE ? TW_F32 : TW_S32, &elements,
                                   problem))) {
        print_elements(stream, &elements);
    }
    elements_free(&elements);
    return ok;
}

static bool respell(const tw_op_info *op, const struct wanted *wanted, const char *text,
                    FILE *stream, struct problem *problem)
{
    const char *room[MAX_WORDS] = {0}, *const *words = words_of(op, wanted, room);
    tw_dtype dtype = TW_DTYPE_UNSET;
    if (wanted->key.field == FIELD_DTYPE && read_dtype(text, &dtype, problem))
        text = tw_dtype_describe(dtype)->name;
    if (words)
        return respell_word(words, text, stream, problem);
    if (is_glob(text) && *text != '@' && text[strspn(text, "0123456789xXeE,:.+-*?[]!^")] &&
        fnmatch(text, "scalar", FNM_CASEFOLD) && wanted->key.field != FIELD_VALUES &&
        wanted->key.field != FIELD_EXPECT && wanted->key.field != FIELD_TOLERANCE &&
        wanted->key.field != FIELD_KERNEL)
        return FAIL(problem, "\"%.80s\" can match no number", text);
    if (*text != '@' && wanted->key.field != FIELD_KERNEL && !check_commas(text, problem))
        return false;
    if (is_glob(text))
        return fputs(text, stream) >= 0;
    return wanted->key.field == FIELD_ATTRIBUTE
               ? respell_attribute(op, wanted->name, text, stream, problem)
               : respell_numbers(wanted->key.field, text, stream, problem);
}

static bool read_key(const tw_op_info *op, struct wanted *wanted, struct problem *problem)
{
    if (!key_parse(op, wanted->name, &wanted->key)) {
        struct suggestion suggestion = suggestion_for(wanted->name);
        problem_set(problem, "unknown key \"%.80s\" for %s", wanted->name, op->name);
        key_advise(op, &suggestion, problem);
        return false;
    }
    if (wanted->key.field == FIELD_TOLERANCE && wanted->key.tensor == NO_TENSOR)
        return FAIL(problem, "name the output, as in %s.tolerance",
                    tensor_info(op, op->input_count)->name);
    return wanted->key.field != FIELD_VARIANT ||
           FAIL(problem, "a pattern takes no variant=; name the one that fails in the entry, as in "
                         "\"variant: cpu\"");
}

bool wanted_read(const tw_op_info *op, const char *word, struct wanted *wanted,
                 struct problem *problem)
{
    *wanted = (struct wanted){.name = must(strdup(word))};
    char *rest = wanted->name;
    strsep(&rest, "=");
    if (!rest || !*wanted->name)
        return FAIL(problem, "\"%.80s\" is not key=value, with no spaces in it", word);
    if (!read_key(op, wanted, problem))
        return false;
    bool some = false;
    for (const char *text = NULL; (text = strsep(&rest, "|"));) {
        struct text glob;
        tw_dtype dtype = TW_DTYPE_UNSET;
        const bool ok = respell(op, wanted, text, text_open(&glob), problem);
        wanted->globs = resized(wanted->globs, wanted->count + 1, sizeof *wanted->globs);
        wanted->globs[wanted->count++] = text_close(&glob);
        some |= ok;
        /* Of several types, an operator need take only one. */
        if (!ok &&
            !(wanted->key.field == FIELD_DTYPE && read_dtype(text, &dtype, &(struct problem){""})))
            return FAIL_AT(problem, "%s of %s", wanted->name, op->name);
    }
    return some || FAIL(problem, "%s does not take %.80s", op->name, word);
}

void wanted_free(struct wanted *wanted)
{
    for (int i = 0; i < wanted->count; i++)
        free(wanted->globs[i]);
    free(wanted->globs);
    free(wanted->name);
}

/* NULL is a setting that the case lacks, which no wildcard matches. */
static bool accepts(const struct wanted *wanted, const char *value)
{
    for (int i = 0; i < wanted->count; i++)
        if (value ? !fnmatch(wanted->globs[i], value, FNM_CASEFOLD)
                  : !strcmp(wanted->globs[i], absent))
            return true;
    return false;
}

static bool line_holds(const struct wanted *wanted, const char *line, const char *otherwise)
{
    const size_t length = strlen(wanted->name);
    const char *at = strchr(line, ' ');
    while (at && (strncmp(at + 1, wanted->name, length) != 0 || at[1 + length] != '='))
        at = strchr(at + 1, ' ');
    if (!at)
        return accepts(wanted, otherwise);
    char *value = must(strndup(at + length + 2, strcspn(at + length + 2, " ")));
    const bool holds = accepts(wanted, value);
    free(value);
    return holds;
}

static bool shape_holds(const struct wanted *wanted, const struct case_tensor *tensor)
{
    const bool written = tensor->shape.rank != TW_RANK_UNSET;
    if (!written && tensor->desc.rank < 0)
        return false;
    struct text shape;
    print_shape(text_open(&shape), written ? tensor->shape.rank : tensor->desc.rank,
                written ? tensor->shape.at : tensor->desc.shape);
    const bool holds = accepts(wanted, text_close(&shape));
    free(shape.chars);
    return holds;
}

static bool tensor_holds(const struct wanted *wanted, const struct case_tensor *tensor,
                         const char *line)
{
    ref_type type = tw_dtype_describe(tensor->desc.dtype);
    if (!tensor->given)
        return accepts(wanted, NULL);
    switch (wanted->key.field) {
    case FIELD_PRESENCE:
        return accepts(wanted, "auto");
    case FIELD_DTYPE:
        return type && accepts(wanted, type->name);
    case FIELD_SHAPE:
        return shape_holds(wanted, tensor);
    case FIELD_LAYOUT:
        return accepts(wanted, layout_names[tensor->layout]);
    case FIELD_FILL:
        return !tensor->values.data && accepts(wanted, fill_names[tensor->fill]);
    case FIELD_SCALE:
        return line_holds(wanted, line, type && type->is_quantized ? "1" : NULL);
    case FIELD_ZERO:
        return line_holds(wanted, line, type && type->is_quantized ? "0" : NULL);
    default:
        return line_holds(wanted, line, NULL);
    }
}

/* As on a case line, a plain key speaks of every tensor that it reaches. */
static bool all_hold(const struct wanted *wanted, const struct test_case *c, const char *line)
{
    const enum field field = wanted->key.field;
    bool some = false;
    for (int i = 0; i < (field == FIELD_LAYOUT ? c->tensor_count : c->info->input_count); i++) {
        const struct case_tensor *tensor = &c->tensors[i];
        if (!tensor->given ||
            (field == FIELD_FILL ? tensor->values.data != NULL
                                 : field != FIELD_LAYOUT && tensor->info->role != TW_ROLE_DATA))
            continue;
        if (!tensor_holds(wanted, tensor, line))
            return false;
        some = true;
    }
    return some;
}

bool wanted_holds(const struct wanted *wanted, const struct test_case *c, const char *line)
{
    const enum field field = wanted->key.field;
    if (field == FIELD_ATTRIBUTE)
        return line_holds(wanted, line, attribute_named(c->info, wanted->name)->default_text);
    if (wanted->key.tensor != NO_TENSOR)
        return tensor_holds(wanted, &c->tensors[wanted->key.tensor], line);
    if (field < FIELD_WINDOW)
        return all_hold(wanted, c, line);
    return line_holds(wanted, line,
                      field == FIELD_WORKAROUNDS || field == FIELD_TAILS ? "on"
                      : field == FIELD_NEEDS                             ? "standard"
                                                                         : NULL);
}
