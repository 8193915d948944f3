/* A case's numbers and words, for expressions. */
#include "validation/case/lookup.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "validation/case/keys_internal.h"
#include "validation/case/spelling.h"
#include "validation/support/memory.h"

static const char *const properties[] = {
    "size",   "rank", "shape", "stride", "offset",   "scale",        "zero",  "dtype",
    "layout", "fill", "ctype", "bytes",  "channels", "channel_size", "given", NULL};

const char *ctype_of(tw_dtype dtype)
{
    static const char *const ctypes[] = {
        [TW_BOOL] = "uchar", [TW_U8] = "uchar",    [TW_S8] = "char",  [TW_U16] = "ushort",
        [TW_S16] = "short",  [TW_U32] = "uint",    [TW_S32] = "int",  [TW_S64] = "long",
        [TW_F16] = "half",   [TW_BF16] = "ushort", [TW_F32] = "float"};
    return ctypes[tw_dtype_describe(dtype)->storage];
}

/* How many elements in a row, in row-major order, share a scale. */
static int64_t channel_size(const tw_desc *desc)
{
    const int32_t axis = desc->quant.axis;
    int64_t size = 1;
    for (int i = !desc->quant.per_axis ? 0 : axis + 1 + (axis < 0 ? desc->rank : 0);
         i >= 0 && i < desc->rank; i++)
        if (__builtin_mul_overflow(size, desc->shape[i], &size))
            return -1;
    return size;
}

static struct value text_value(const char *text)
{
    struct value value = {.kind = VALUE_TEXT};
    snprintf(value.text, sizeof value.text, "%.*s", (int)sizeof value.text - 1, text);
    return value;
}

/* Without these, x.dtype != 'F16' would quietly hold for f16. */

static bool respell_attribute(const struct value *value, struct value *other,
                              struct problem *problem)
{
    tw_op op = ((const struct test_case *)value->user)->op;
    char text[ATTRIBUTE_CHARS];
    if (!op_set(&op, op_attribute(op.code, (int)value->integer)->name, other->text, problem))
        return false;
    *other = text_value(op_get(&op, (int)value->integer, text));
    return true;
}

static bool respell_op(const struct value *value, struct value *other, struct problem *problem)
{
    return !strcmp(value->text, other->text) || find_operator(other->text, problem);
}

static bool respell_property(const struct value *value, struct value *other,
                             struct problem *problem)
{
    const char *const *words = value->integer == PROPERTY_FILL ? fill_names : layout_names;
    tw_dtype dtype = TW_DTYPE_UNSET;
    int word = 0;
    if (value->integer == PROPERTY_DTYPE || value->integer == PROPERTY_CTYPE) {
        if (!read_dtype(other->text, &dtype, problem))
            return false;
        if (value->integer == PROPERTY_CTYPE)
            return !strcmp(other->text, ctype_of(dtype)) ||
                   FAIL(problem, "in OpenCL C it is %s", ctype_of(dtype));
        *other = text_value(tw_dtype_describe(dtype)->name);
    } else if (value->integer == PROPERTY_LAYOUT || strcmp(other->text, "values") != 0) {
        if (!read_word(other->text, words, &word, problem))
            return false;
        *other = text_value(words[word]);
    }
    return true;
}

tw_list attribute_list(const struct test_case *c, int attribute)
{
    char text[ATTRIBUTE_CHARS];
    tw_list list = {0};
    op_get(&c->op, attribute, text);
    for (char *rest = text; *rest; rest += *rest == ',')
        list.at[list.count++] = strtoll(rest, &rest, 10);
    return list;
}

static bool attribute_value(const struct test_case *c, int number, struct value *value,
                            struct problem *problem)
{
    const tw_attribute_info *attribute = op_attribute(c->op.code, number);
    char text[ATTRIBUTE_CHARS];
    *value = text_value(op_get(&c->op, number, text));
    value->respell = respell_attribute;
    value->user = c;
    value->integer = number;
    if (attribute->kind == TW_ATTRIBUTE_INTEGER)
        *value = (struct value){VALUE_INTEGER, .integer = strtoll(text, NULL, 10)};
    if (attribute->kind == TW_ATTRIBUTE_FLOAT || attribute->kind == TW_ATTRIBUTE_DOUBLE)
        *value = (struct value){VALUE_REAL, .real = strtod(text, NULL)};
    return value->kind != VALUE_TEXT || strlen(text) < sizeof value->text ||
           FAIL(problem, "%s=%s is too long to be text; take its numbers, like %s[0]",
                attribute->name, text, attribute->name);
}

/* With no index, how many numbers it has. */
static bool list_value(const struct test_case *c, int number, const int64_t *index,
                       struct value *value, struct problem *problem)
{
    const tw_attribute_info *attribute = op_attribute(c->op.code, number);
    char text[ATTRIBUTE_CHARS], *rest = text;
    const char *items[TW_MAX_LIST];
    int64_t count = 0;
    op_get(&c->op, number, text);
    while (rest && *rest)
        items[count++] = strsep(&rest, ",");
    *value = (struct value){VALUE_INTEGER, .integer = count};
    if (!index)
        return true;
    if (*index < -count || *index >= count)
        return FAIL(problem, "%s[%" PRId64 "] is past the list's %" PRId64 " numbers",
                    attribute->name, *index, count);
    const char *item = items[*index < 0 ? *index + count : *index];
    if (attribute->kind == TW_ATTRIBUTE_FLOATS)
        *value = (struct value){VALUE_REAL, .real = strtod(item, NULL)};
    else
        value->integer = strtoll(item, NULL, 10);
    return true;
}

/* An expression's literals are doubles, and `x.scale == 0.1` should hold for x.scale=0.1. */
static double as_printed(float number)
{
    if (isnan(number))
        return number;
    ref_type type = tw_dtype_describe(TW_F32);
    struct text text;
    print_element(text_open(&text), type, ref_encode(type, number));
    const double value = strtod(text_close(&text), NULL);
    free(text.chars);
    return value;
}

static struct value property_value(const struct case_tensor *tensor, enum property property,
                                   int64_t axis)
{
    const tw_desc *desc = &tensor->desc;
    struct value value = {VALUE_INTEGER, .integer = 0};
    switch (property) {
    case PROPERTY_SIZE:
        value.integer = tw_desc_elements(desc);
        break;
    case PROPERTY_RANK:
        value.integer = desc->rank;
        break;
    case PROPERTY_SHAPE:
        value.integer = desc->shape[axis];
        break;
    case PROPERTY_STRIDE:
        value.integer = desc->strides[axis];
        break;
    case PROPERTY_OFFSET:
        value.integer = desc->offset;
        break;
    case PROPERTY_SCALE:
        return (struct value){VALUE_REAL, .real = as_printed(desc->quant.scale)};
    case PROPERTY_ZERO:
        value.integer = desc->quant.zero;
        break;
    case PROPERTY_DTYPE:
        return text_value(tw_dtype_describe(desc->dtype)->name);
    case PROPERTY_LAYOUT:
        return text_value(layout_names[tensor->layout]);
    case PROPERTY_FILL:
        return text_value(tensor->values.data ? "values" : fill_names[tensor->fill]);
    case PROPERTY_CTYPE:
        return text_value(ctype_of(desc->dtype));
    case PROPERTY_BYTES:
        value.integer = (int64_t)tw_dtype_describe(desc->dtype)->bytes;
        break;
    case PROPERTY_CHANNELS:
        value.integer = desc->quant.per_axis ? desc->quant.count : 1;
        break;
    default:
        value.integer = channel_size(desc);
    }
    return value;
}

static bool unknown_name(const tw_op_info *op, const char *name, struct problem *problem)
{
    problem_set(problem, "unknown name \"%.80s\"; %s has", name, op->name);
    for (int i = 0; tensor_info(op, i); i++)
        problem_append(problem, "%s %s.*", i ? "," : "", tensor_info(op, i)->name);
    for (int i = 0; i < op->attribute_count; i++) {
        const tw_attribute_info *attribute = op_attribute(op->code, i);
        problem_append(problem, attribute_is_list(attribute) ? ", %s[i], %s.size" : ", %s",
                       attribute->name, attribute->name);
    }
    return false;
}

bool name_is_list(const tw_op_info *op, struct name name)
{
    return name.property == PROPERTY_SHAPE || name.property == PROPERTY_STRIDE ||
           (name.property == PROPERTY_ATTRIBUTE &&
            attribute_is_list(op_attribute(op->code, name.number)));
}

/* An attribute's own name, or a list's with ".size". */
static bool names_attribute(const tw_op_info *op, const char *text, struct name *name)
{
    for (int i = 0; i < op->attribute_count; i++) {
        const tw_attribute_info *attribute = op_attribute(op->code, i);
        const size_t length = strlen(attribute->name);
        if (strncmp(text, attribute->name, length) != 0)
            continue;
        *name = (struct name){text[length] ? PROPERTY_LIST_SIZE : PROPERTY_ATTRIBUTE, i};
        if (!text[length] || (attribute_is_list(attribute) && !strcmp(text + length, ".size")))
            return true;
    }
    return false;
}

bool name_read(const tw_op_info *op, const char *text, bool has_subscript, struct name *name,
               struct problem *problem)
{
    *name = (struct name){0};
    const bool is_attribute = names_attribute(op, text, name);
    if (!is_attribute && !strcmp(text, "op")) {
        *name = (struct name){PROPERTY_OP, 0};
    } else if (!is_attribute) {
        const char *dot = strchrnul(text, '.');
        int property = 0;
        name->number = tensor_named(op, text, (size_t)(dot - text));
        if (name->number == NO_TENSOR || !*dot)
            return unknown_name(op, text, problem);
        if (!read_word(dot + 1, properties, &property, problem))
            return FAIL_AT(problem, "%s", text);
        name->property = (enum property)property;
    }
    /* A list attribute with no subscript is its text. */
    return has_subscript == name_is_list(op, *name) || (is_attribute && !has_subscript) ||
           FAIL(problem, "%s %s subscript", text, has_subscript ? "takes no" : "needs a");
}

bool case_lookup(const void *user, const char *text, const int64_t *index, struct value *value,
                 struct problem *problem)
{
    const struct test_case *c = user;
    struct name name;
    if (!name_read(c->info, text, index, &name, problem))
        return false;
    if (name.property == PROPERTY_OP) {
        *value = text_value(c->info->name);
        value->respell = respell_op;
        return true;
    }
    if (name.property >= PROPERTY_ATTRIBUTE)
        return index || name.property == PROPERTY_LIST_SIZE
                   ? list_value(c, name.number, index, value, problem)
                   : attribute_value(c, name.number, value, problem);
    const struct case_tensor *tensor = &c->tensors[name.number];
    const int rank = tensor->desc.rank;
    if (name.property == PROPERTY_GIVEN) {
        *value = (struct value){VALUE_INTEGER, .integer = tensor->given};
        return true;
    }
    if (!tensor->given)
        return FAIL(problem, "%s has no value, as the tensor is omitted", text);
    if (rank < 0 || rank > TW_MAX_RANK || !tensor->desc.dtype)
        return FAIL(problem, "%s has no value: %s", text, c->ruling.message);
    if ((name.property == PROPERTY_SCALE || name.property == PROPERTY_ZERO) &&
        tensor->desc.quant.per_axis)
        return FAIL(problem, "%s is a list, as the tensor is quantized per axis", text);
    if (index && (*index < -rank || *index >= rank))
        return FAIL(problem, "%s[%" PRId64 "] is past the tensor's %d axes", text, *index, rank);
    *value = property_value(tensor, name.property,
                            !index       ? 0
                            : *index < 0 ? *index + rank
                                         : *index);
    if (value->kind == VALUE_TEXT) {
        value->respell = respell_property;
        value->integer = name.property;
    }
    return true;
}
