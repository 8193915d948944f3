#include "validation/cause/traits.h"

#include <math.h>
#include <stdlib.h>

#include <twinop/plan.h>

#include "validation/kernel/kernel.h"
#include "validation/support/memory.h"

enum { MAX_TEXT = 256 };

void vocabularies_open(struct vocabulary words[LEXICON_COUNT])
{
    static const uint32_t most[] = {MOST_OPS, MOST_SYMPTOMS, MOST_VARIANTS,
                                    UINT32_MAX / (SETTING_MOST + 1), 4096};
    for (int i = 0; i < LEXICON_COUNT; i++)
        words[i] = (struct vocabulary){must(json_object()), must(json_array()), most[i]};
}

void vocabularies_close(struct vocabulary words[LEXICON_COUNT])
{
    for (int i = 0; i < LEXICON_COUNT; i++) {
        json_decref(words[i].numbers);
        json_decref(words[i].words);
    }
}

const char *word_of(const struct vocabulary *vocabulary, uint32_t number)
{
    const char *word = json_string_value(json_array_get(vocabulary->words, number - 1));
    return word ? word : "";
}

static uint32_t number_of(struct vocabulary *vocabulary, const char *word)
{
    const json_t *known = json_object_get(vocabulary->numbers, word);
    const uint32_t next = (uint32_t)json_array_size(vocabulary->words) + 1;
    if (known || next > vocabulary->most)
        return (uint32_t)json_integer_value(known);
    json_object_set_new_nocheck(vocabulary->numbers, word, json_integer(next));
    json_array_append_new(vocabulary->words, json_text(word));
    return next;
}

static uint32_t variant_bit(struct vocabulary *variants, const char *name)
{
    return 1U << number_of(variants, name) & ~1U;
}

/* In a plug-in's records, its name stands for the variant, and no others were tried. */
static bool is_variant_of(const tw_op_info *op, const char *name)
{
    bool found = !*name;
    for (int i = 0; !found && tw_op_variant(op->code, i); i++)
        found = !strcmp(name, tw_op_variant(op->code, i));
    return found;
}

static void read_variants(struct vocabulary *variants, const tw_op_info *op, const json_t *record,
                          uint32_t traits[])
{
    char list[MAX_TEXT], *rest = NULL;
    snprintf(list, sizeof list, "%s", text_field(record, "variant"));
    for (char *name = strtok_r(list, ",", &rest); name; name = strtok_r(NULL, ",", &rest))
        traits[TRAIT_VARIANT] |= variant_bit(variants, name);
    if (!op || !status_fails(status_of(record)) ||
        !strstr(text_field(record, "case"), " variant=" ALL_VARIANTS))
        return;
    if (!is_variant_of(op, list))
        return;
    const json_t *also = json_object_get(record, "also");
    uint32_t earlier = 0, failed = traits[TRAIT_VARIANT];
    for (size_t i = 0; i < json_array_size(also); i++)
        if (*text_field(json_array_get(also, i), "variant"))
            failed |= variant_bit(variants, text_field(json_array_get(also, i), "variant"));
    for (int i = 0; tw_op_variant(op->code, i); i++) {
        const uint32_t bit = variant_bit(variants, tw_op_variant(op->code, i));
        if (bit == traits[TRAIT_VARIANT])
            traits[TRAIT_EARLIER] = earlier & ~failed;
        earlier |= bit;
    }
    /* With nothing else to tell, the later ones passed too. */
    if (also && !json_array_size(also) && failed && status_of(record) != STATUS_FLAKY)
        traits[TRAIT_EARLIER] = earlier & ~failed;
}

/* Widens `whole` to what the two broadcast to, and says whether they differ. */
static bool widen(struct shape *whole, const struct shape *shape)
{
    const struct shape old = *whole;
    bool differs = old.rank != shape->rank;
    *whole = old.rank < shape->rank ? *shape : old;
    for (int back = 1; back <= old.rank && back <= shape->rank; back++) {
        const int64_t a = old.at[old.rank - back], b = shape->at[shape->rank - back];
        whole->at[whole->rank - back] = a == 1 ? b : a;
        differs |= a != b;
    }
    return differs && old.rank != TW_RANK_UNSET;
}

static bool is_empty_window(const struct ranges *window)
{
    for (int axis = 0; axis < window->count; axis++)
        if (window->box.begin[axis] >= window->box.end[axis])
            return true;
    return false;
}

/* A refusal's lengths may be negative, or overflow. */
static uint64_t times(uint64_t count, int64_t length)
{
    const double product = (double)count * fmax(0, (double)length);
    return (uint64_t)fmin(product, 0x1p62);
}

static int64_t read_sizes(const struct test_case *c, const struct shape *shape, uint32_t traits[])
{
    uint64_t rows = 1;
    for (int axis = 0; axis < shape->rank - 1; axis++)
        rows = times(rows, shape->at[axis]);
    const uint64_t width = shape->rank > 0 ? times(1, shape->at[shape->rank - 1]) : 1,
                   size = times(rows, (int64_t)width);
    traits[TRAIT_WORK] = c->refuse != TW_OK                     ? WORK_REFUSAL
                         : !size || is_empty_window(&c->window) ? WORK_EMPTY
                                                                : WORK_KERNEL;
    if (shape->rank == TW_RANK_UNSET)
        return INT64_MAX;
    traits[TRAIT_RANK] = (uint32_t)shape->rank + 1;
    traits[TRAIT_WIDTH] = width < UINT32_MAX ? (uint32_t)width + 1 : 0;
    traits[TRAIT_WIDTH_TWOS] = twos_of(width);
    traits[TRAIT_WIDTH_SCALE] = scale_of(width);
    traits[TRAIT_ROWS_TWOS] = twos_of(rows);
    traits[TRAIT_ROWS_SCALE] = scale_of(rows);
    traits[TRAIT_SIZE_TWOS] = twos_of(size);
    traits[TRAIT_SIZE_SCALE] = scale_of(size);
    return (int64_t)size;
}

static int64_t read_tensors(const struct test_case *c, uint32_t traits[])
{
    struct shape whole = {.rank = TW_RANK_UNSET};
    bool flags[FLAG_COUNT] = {[FLAG_IN_PLACE] = c->in_place != TW_NOT_IN_PLACE,
                              [FLAG_WINDOW] = c->window.count >= 0,
                              [FLAG_NO_WORKAROUNDS] = c->no_workarounds,
                              [FLAG_NO_TAILS] = c->no_tails,
                              [FLAG_KNOBS] = has_knobs(c)};
    for (int i = 0; i < c->tensor_count; i++) {
        const struct case_tensor *tensor = &c->tensors[i];
        if (!tensor->given)
            continue;
        traits[TRAIT_ANY_TYPE] |= (uint32_t)TW_DTYPE_BIT(tensor->desc.dtype);
        traits[TRAIT_LAYOUT] |= 1U << tensor->layout;
        flags[FLAG_PER_AXIS] |= tensor->has_axis;
        flags[FLAG_ZERO_POINT] |= tensor->desc.quant.zero != 0;
        for (int64_t at = 0; tensor->zeros.data && at < tensor->zeros.count; at++)
            flags[FLAG_ZERO_POINT] |= ((const int32_t *)tensor->zeros.data)[at] != 0;
        flags[FLAG_VALID_REGION] |= tensor->valid.count >= 0;
        if (i < c->info->input_count)
            traits[TRAIT_FILL] |= 1U << (tensor->values.data ? WRITTEN_VALUES : tensor->fill);
        else if (c->described && !traits[TRAIT_OUTPUT_TYPE])
            traits[TRAIT_OUTPUT_TYPE] = (uint32_t)TW_DTYPE_BIT(tensor->desc.dtype);
        if (is_data_input(c, i)) {
            traits[TRAIT_TYPE] |= (uint32_t)TW_DTYPE_BIT(tensor->dtype);
            flags[FLAG_BROADCAST] |= widen(&whole, &tensor->shape);
        }
    }
    for (int flag = 0; flag < FLAG_COUNT; flag++)
        traits[TRAIT_FLAGS] |= 1U << (2 * flag + !flags[flag]);
    return read_sizes(c, &whole, traits);
}

static uint32_t read_setting(struct vocabulary words[], const char *name, const char *text,
                             bool is_integer)
{
    const uint32_t word = number_of(&words[SETTING_NAMES], name);
    const uint32_t code =
        is_integer
            ? (uint32_t)fmax(SETTING_LEAST, fmin(SETTING_MOST, strtod(text, NULL) + SETTING_ZERO))
            : number_of(&words[SETTING_VALUES], text);
    return word && code ? setting_of(word, code) : 0;
}

static void read_settings(struct vocabulary words[], const struct test_case *c, uint32_t slots[])
{
    int slot = 0;
    if (c->kernel)
        slots[SETTING_SLOTS - 1] = read_setting(words, "kernel", c->kernel->path, false);
    for (; slot < c->info->attribute_count && slot < SETTING_SLOTS; slot++) {
        const tw_attribute_info *attribute = op_attribute(c->op.code, slot);
        char text[ATTRIBUTE_CHARS];
        op_get(&c->op, slot, text);
        slots[slot] =
            read_setting(words, attribute->name, text, attribute->kind == TW_ATTRIBUTE_INTEGER);
    }
    for (int i = 0; i < c->tensor_count && slot < SETTING_SLOTS; i++)
        if (c->tensors[i].info->optional)
            slots[slot++] = read_setting(words, c->tensors[i].info->name,
                                         c->tensors[i].given ? "auto" : "none", false);
}

/* Of a line that names a file on another machine. */
static uint32_t written_type(const char *line)
{
    const char *key = strstr(line, " dtype="), *name = key ? strchr(key, '=') + 1 : "";
    for (tw_dtype dtype = TW_BOOL; tw_dtype_describe(dtype); dtype++) {
        const size_t length = strlen(tw_dtype_describe(dtype)->name);
        if (!strncmp(name, tw_dtype_describe(dtype)->name, length) && name[length] == ' ')
            return (uint32_t)TW_DTYPE_BIT(dtype);
    }
    return 0;
}

int64_t traits_read(struct vocabulary words[LEXICON_COUNT], const json_t *record,
                    uint32_t traits[TRAIT_COUNT])
{
    const char *line = text_field(record, "case");
    struct test_case c;
    struct problem ignored;
    int64_t size = INT64_MAX;
    traits[TRAIT_OP] = number_of(&words[OPS], text_field(record, "op"));
    if (status_fails(status_of(record))) {
        char symptom[MAX_TEXT];
        snprintf(symptom, sizeof symptom, "%s %s", status_name(status_of(record)),
                 text_field(record, "symptom"));
        traits[TRAIT_SYMPTOM] = number_of(&words[SYMPTOMS], symptom);
    }
    if (case_from_line(line, &c, &ignored)) {
        size = read_tensors(&c, traits);
        read_settings(words, &c, &traits[TRAIT_SETTING]);
    } else {
        traits[TRAIT_WORK] = WORK_KERNEL;
        traits[TRAIT_TYPE] = written_type(line);
    }
    read_variants(&words[VARIANTS], c.info, record, traits);
    case_free(&c);
    return size;
}
