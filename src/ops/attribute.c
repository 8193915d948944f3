/* Attributes to and from text. */
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "src/ops/ops.h"

_Static_assert(sizeof(tw_norm) == sizeof(int), "a choice is read and written as an int");

static tw_status find(const tw_op *op, const char *name, const twi_attribute **found,
                      tw_error *error)
{
    const tw_op_info *info = op ? tw_op_describe(op->code) : NULL;
    if (!info || !name)
        return twi_invalid(error, "an attribute needs an operator and a name");
    twi_text known = {""};
    for (int i = 0; i < info->attribute_count; i++) {
        *found = &twi_form_of(op->code)->attributes[i];
        if (!strcmp((*found)->info.name, name))
            return TW_OK;
        twi_append(known.chars, sizeof known.chars, "%s%s", i ? ", " : "", (*found)->info.name);
    }
    return twi_invalid(error, "%s has no attribute \"%s\"; it has %s", info->name, name,
                       info->attribute_count ? known.chars : "none");
}

static twi_text choices_text(const twi_attribute *attribute)
{
    twi_text text = {""};
    for (const char *const *choice = attribute->info.choices; *choice; choice++)
        twi_append(text.chars, sizeof text.chars, "%s%s", text.chars[0] ? " or " : "", *choice);
    return text;
}

static tw_status parse_choice(const twi_attribute *attribute, const char *text, int *field,
                              tw_error *error)
{
    for (int i = 0; attribute->info.choices[i]; i++)
        if (!strcasecmp(attribute->info.choices[i], text)) {
            *field = i;
            return TW_OK;
        }
    return twi_invalid(error, "%s is \"%s\"; it must be %s", attribute->info.name, text,
                       choices_text(attribute).chars);
}

static tw_status parse_integer(const char *name, const char *text, int64_t *field, tw_error *error)
{
    char *end = NULL;
    errno = 0;
    const int64_t value = strtoll(text, &end, 10);
    if (end == text || *end || errno)
        return twi_invalid(error, "%s is \"%s\"; it must be a whole number of 64 bits", name, text);
    *field = value;
    return TW_OK;
}

static tw_status parse_float(const char *name, const char *text, float *field, tw_error *error)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return twi_no_memory(error);
    char *end = NULL;
    errno = 0;
    const float value = strtof_l(text, &end, plain);
    const bool out_of_range = errno == ERANGE && (value == 0 || isinf(value));
    freelocale(plain);
    if (end == text || *end || out_of_range)
        return twi_invalid(error, "%s is \"%s\"; it must be a number that f32 holds, like 0.001",
                           name, text);
    *field = value;
    return TW_OK;
}

tw_status tw_op_set(tw_op *op, const char *attribute, const char *text, tw_error *error)
{
    const twi_attribute *found = NULL;
    TWI_TRY(find(op, attribute, &found, error));
    if (!text)
        return twi_invalid(error, "the text for %s is NULL", attribute);
    void *field = (char *)op + found->offset;
    if (found->info.kind == TW_ATTRIBUTE_CHOICE)
        return parse_choice(found, text, field, error);
    if (found->info.kind == TW_ATTRIBUTE_INTEGER)
        return parse_integer(attribute, text, field, error);
    return parse_float(attribute, text, field, error);
}

static tw_status print_float(float value, twi_text *text, tw_error *error)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return twi_no_memory(error);
    const locale_t callers = uselocale(plain);
    for (int digits = 1; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text->chars, sizeof text->chars, "%.*g", digits, value);
        if (strtof(text->chars, NULL) == value)
            break;
    }
    /* The same digits again, but as 100 rather than 1e+02. */
    snprintf(text->chars, sizeof text->chars, "%.9g", strtod(text->chars, NULL));
    uselocale(callers);
    freelocale(plain);
    return TW_OK;
}

static tw_status read_choice(const tw_op *op, const twi_attribute *attribute, const char **choice,
                             tw_error *error)
{
    const int value = *(const int *)(const void *)((const char *)op + attribute->offset);
    for (int i = 0; attribute->info.choices[i]; i++)
        if (i == value) {
            *choice = attribute->info.choices[i];
            return TW_OK;
        }
    return twi_invalid(error, "%s is %d; it must be %s", attribute->info.name, value,
                       choices_text(attribute).chars);
}

tw_status tw_op_get(const tw_op *op, const char *attribute, char *text, size_t capacity,
                    tw_error *error)
{
    const twi_attribute *found = NULL;
    TWI_TRY(find(op, attribute, &found, error));
    const void *field = (const char *)op + found->offset;
    twi_text number = {""};
    const char *value = number.chars;
    if (found->info.kind == TW_ATTRIBUTE_CHOICE)
        TWI_TRY(read_choice(op, found, &value, error));
    else if (found->info.kind == TW_ATTRIBUTE_INTEGER)
        snprintf(number.chars, sizeof number.chars, "%" PRId64, *(const int64_t *)field);
    else
        TWI_TRY(print_float(*(const float *)field, &number, error));
    if (!text || strlen(value) >= capacity)
        return twi_invalid(error, "%s needs room for %zu characters", attribute, strlen(value) + 1);
    memcpy(text, value, strlen(value) + 1);
    return TW_OK;
}

tw_status twi_check_choices(const tw_op *op, tw_error *error)
{
    for (int i = 0; tw_op_attribute(op->code, i); i++) {
        const twi_attribute *attribute = &twi_form_of(op->code)->attributes[i];
        const char *choice = NULL;
        if (attribute->info.kind == TW_ATTRIBUTE_CHOICE)
            TWI_TRY(read_choice(op, attribute, &choice, error));
    }
    return TW_OK;
}

tw_op tw_op_default(tw_opcode code)
{
    tw_op op = {.code = code, .reserved = {0}};
    const tw_attribute_info *attribute = NULL;
    for (int i = 0; (attribute = tw_op_attribute(code, i)); i++)
        tw_op_set(&op, attribute->name, attribute->default_text, NULL);
    return op;
}
