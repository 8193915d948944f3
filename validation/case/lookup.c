/* A case's numbers and words, for expressions. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "validation/case/keys_internal.h"
#include "validation/case/spelling.h"
#include "validation/support/memory.h"

enum property { SIZE, RANK, SHAPE, STRIDE, OFFSET, SCALE, ZERO, DTYPE, LAYOUT };
static const char *const properties[] = {"size",  "rank", "shape", "stride", "offset",
                                         "scale", "zero", "dtype", "layout", NULL};

static struct value text_value(const char *text)
{
    struct value value = {.kind = VALUE_TEXT};
    snprintf(value.text, sizeof value.text, "%s", text);
    return value;
}

static struct value attribute_value(const struct test_case *c, const tw_attribute_info *attribute)
{
    struct value value = {.kind = VALUE_TEXT};
    tw_op_get(&c->op, attribute->name, value.text, sizeof value.text, NULL);
    if (attribute->kind == TW_ATTRIBUTE_INTEGER)
        return (struct value){VALUE_INTEGER, .integer = strtoll(value.text, NULL, 10)};
    if (attribute->kind == TW_ATTRIBUTE_FLOAT)
        return (struct value){VALUE_REAL, .real = strtod(value.text, NULL)};
    return value;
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
    case SIZE:
        value.integer = tw_desc_elements(desc);
        break;
    case RANK:
        value.integer = desc->rank;
        break;
    case SHAPE:
        value.integer = desc->shape[axis];
        break;
    case STRIDE:
        value.integer = desc->strides[axis];
        break;
    case OFFSET:
        value.integer = desc->offset;
        break;
    case SCALE:
        return (struct value){VALUE_REAL, .real = as_printed(desc->quant.scale)};
    case ZERO:
        value.integer = desc->quant.zero;
        break;
    case DTYPE:
        return text_value(tw_dtype_describe(desc->dtype)->name);
    case LAYOUT:
        return text_value(layout_names[tensor->layout]);
    }
    return value;
}

static bool unknown_name(const tw_op_info *op, const char *name, struct problem *problem)
{
    problem_set(problem, "unknown name \"%.80s\"; %s has", name, op->name);
    for (int i = 0; tensor_info(op, i); i++)
        problem_append(problem, "%s %s.*", i ? "," : "", tensor_info(op, i)->name);
    for (int i = 0; i < op->attribute_count; i++)
        problem_append(problem, ", %s", tw_op_attribute(op->code, i)->name);
    return false;
}

bool case_lookup(const void *user, const char *name, const int64_t *index, struct value *value,
                 struct problem *problem)
{
    const struct test_case *c = user;
    for (int i = 0; i < c->info->attribute_count; i++)
        if (!strcmp(tw_op_attribute(c->op.code, i)->name, name)) {
            *value = attribute_value(c, tw_op_attribute(c->op.code, i));
            return !index || FAIL(problem, "%s takes no subscript", name);
        }

    const char *dot = strchrnul(name, '.');
    const int number = tensor_named(c->info, name, (size_t)(dot - name));
    int property = 0;
    if (number == NO_TENSOR || !*dot)
        return unknown_name(c->info, name, problem);
    if (!read_word(dot + 1, properties, &property, problem))
        return FAIL_AT(problem, "%s", name);
    const struct case_tensor *tensor = &c->tensors[number];
    const int rank = tensor->desc.rank;
    if (!tensor->given)
        return FAIL(problem, "%s has no value, as the tensor is omitted", name);
    if (rank < 0 || rank > TW_MAX_RANK || !tensor->desc.dtype)
        return FAIL(problem, "%s has no value: %s", name, c->ruling.message);
    if ((property == SCALE || property == ZERO) && tensor->desc.quant.per_axis)
        return FAIL(problem, "%s is a list, as the tensor is quantized per axis", name);
    if (!index == (property == SHAPE || property == STRIDE))
        return FAIL(problem, "%s %s subscript", name, index ? "takes no" : "needs a");
    if (index && (*index < -rank || *index >= rank))
        return FAIL(problem, "%s[%" PRId64 "] is past the tensor's %d axes", name, *index, rank);
    *value = property_value(tensor, property, !index ? 0 : *index < 0 ? *index + rank : *index);
    return true;
}
