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
    /* ONNX's flags are integers, which YAML and Python write as words. */
    const bool is_true = !strcasecmp(text, "true");
    if ((end == text || *end || errno) && !is_true && strcasecmp(text, "false") != 0)
        return twi_invalid(error, "%s is \"%s\"; it must be a whole number of 64 bits", name, text);
    *field = is_true ? 1 : value;
    return TW_OK;
}

static tw_status parse_list(const char *name, const char *text, tw_list *field, tw_error *error)
{
    tw_list list = {0};
    for (const char *rest = text; *rest;) {
        if (list.count == TW_MAX_LIST)
            return twi_invalid(error, "%s has over %d numbers", name, TW_MAX_LIST);
        char *end = NULL;
        errno = 0;
        list.at[list.count++] = strtoll(rest, &end, 10);
        if (end == rest || errno || (*end && (*end != ',' || !end[1])))
            return twi_invalid(
                error, "%s is \"%s\"; it must be whole numbers of 64 bits, like 0,-1", name, text);
        rest = *end ? end + 1 : end;
    }
    *field = list;
    return TW_OK;
}

static double read_real(const char *text, bool wide, char **end)
{
    return wide ? strtod(text, end) : strtof(text, end);
}

static tw_status parse_real(const char *name, const char *text, bool wide, void *field,
                            tw_error *error)
{
    char *end = NULL;
    errno = 0;
    const double value = read_real(text, wide, &end);
    const bool out_of_range = errno == ERANGE && (value == 0 || isinf(value));
    if (end == text || *end || out_of_range)
        return twi_invalid(error, "%s is \"%s\"; it must be a number that %s holds, like 0.001",
                           name, text, wide ? "a double" : "f32");
    if (wide)
        *(double *)field = value;
    else
        *(float *)field = (float)value;
    return TW_OK;
}

static tw_status parse_floats(const char *name, const char *text, tw_floats *field, tw_error *error)
{
    tw_floats list = {0};
    for (const char *rest = text; *rest;) {
        if (list.count == TW_MAX_LIST)
            return twi_invalid(error, "%s has over %d numbers", name, TW_MAX_LIST);
        const size_t length = strcspn(rest, ",");
        char *number = strndup(rest, length);
        if (!number)
            return twi_no_memory(error);
        const tw_status status = parse_real(name, number, false, &list.at[list.count++], NULL);
        free(number);
        rest += length;
        if (status != TW_OK || (*rest && !*++rest))
            return twi_invalid(error, "%s is \"%s\"; it must be numbers that f32 holds, like 1,0.5",
                               name, text);
    }
    *field = list;
    return TW_OK;
}

static tw_status set(tw_op *op, const char *attribute, const char *text, tw_error *error)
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
    if (found->info.kind == TW_ATTRIBUTE_LIST)
        return parse_list(attribute, text, field, error);
    if (found->info.kind == TW_ATTRIBUTE_FLOATS)
        return parse_floats(attribute, text, field, error);
    return parse_real(attribute, text, found->info.kind == TW_ATTRIBUTE_DOUBLE, field, error);
}

enum { TEXT_CHARS = TW_MAX_LIST * sizeof "-9223372036854775808" };

static void print_real(const void *field, bool wide, char text[TEXT_CHARS])
{
    const double value = wide ? *(const double *)field : *(const float *)field;
    int digits = 0;
    do
        snprintf(text, TEXT_CHARS, "%.*g", ++digits, value);
    while (digits < DBL_DECIMAL_DIG && read_real(text, wide, NULL) != value);
    /* The same digits again, but as 100 rather than 1e+02. */
    snprintf(text, TEXT_CHARS, "%.*g", digits > FLT_DECIMAL_DIG ? digits : FLT_DECIMAL_DIG,
             strtod(text, NULL));
}

static tw_status check_count(const char *name, int64_t count, tw_error *error)
{
    if (count >= 0 && count <= (int64_t)TW_MAX_LIST)
        return TW_OK;
    return twi_invalid(error, "%s.count is %" PRId64 "; it must be 0 to %d", name, count,
                       TW_MAX_LIST);
}

static tw_status print_floats(const char *name, const tw_floats *list, char text[TEXT_CHARS],
                              tw_error *error)
{
    TWI_TRY(check_count(name, list->count, error));
    for (int i = 0; i < list->count; i++) {
        char number[TEXT_CHARS];
        print_real(&list->at[i], false, number);
        twi_append(text, TEXT_CHARS, "%s%s", i ? "," : "", number);
    }
    return TW_OK;
}

static tw_status print_list(const char *name, const tw_list *list, char text[TEXT_CHARS],
                            tw_error *error)
{
    TWI_TRY(check_count(name, list->count, error));
    for (int i = 0; i < list->count; i++)
        twi_append(text, TEXT_CHARS, "%s%" PRId64, i ? "," : "", list->at[i]);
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

static tw_status get(const tw_op *op, const char *attribute, char *text, size_t capacity,
                     tw_error *error)
{
    const twi_attribute *found = NULL;
    TWI_TRY(find(op, attribute, &found, error));
    const void *field = (const char *)op + found->offset;
    char number[TEXT_CHARS] = "";
    const char *value = number;
    if (found->info.kind == TW_ATTRIBUTE_CHOICE)
        TWI_TRY(read_choice(op, found, &value, error));
    else if (found->info.kind == TW_ATTRIBUTE_INTEGER)
        snprintf(number, sizeof number, "%" PRId64, *(const int64_t *)field);
    else if (found->info.kind == TW_ATTRIBUTE_LIST)
        TWI_TRY(print_list(attribute, field, number, error));
    else if (found->info.kind == TW_ATTRIBUTE_FLOATS)
        TWI_TRY(print_floats(attribute, field, number, error));
    else
        print_real(field, found->info.kind == TW_ATTRIBUTE_DOUBLE, number);
    if (!text || strlen(value) >= capacity)
        return twi_invalid(error, "%s needs room for %zu characters", attribute, strlen(value) + 1);
    memcpy(text, value, strlen(value) + 1);
    return TW_OK;
}

/* The caller's locale may have a decimal comma, or a Turkish I. This gives it, or 0 for want of
 * memory. */
static locale_t enter_plain_locale(void)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : plain;
}

static tw_status leave_plain_locale(locale_t callers, tw_status status)
{
    freelocale(uselocale(callers));
    return status;
}

tw_status tw_op_set(tw_op *op, const char *attribute, const char *text, tw_error *error)
{
    const locale_t callers = enter_plain_locale();
    return callers ? leave_plain_locale(callers, set(op, attribute, text, error))
                   : twi_no_memory(error);
}

tw_status tw_op_get(const tw_op *op, const char *attribute, char *text, size_t capacity,
                    tw_error *error)
{
    const locale_t callers = enter_plain_locale();
    return callers ? leave_plain_locale(callers, get(op, attribute, text, capacity, error))
                   : twi_no_memory(error);
}

tw_status twi_check_attributes(const tw_op *op, tw_error *error)
{
    for (int i = 0; tw_op_attribute(op->code, i); i++) {
        const tw_attribute_info *info = tw_op_attribute(op->code, i);
        char text[TEXT_CHARS];
        if (info->kind == TW_ATTRIBUTE_CHOICE || info->kind == TW_ATTRIBUTE_LIST ||
            info->kind == TW_ATTRIBUTE_FLOATS)
            TWI_TRY(tw_op_get(op, info->name, text, sizeof text, error));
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
