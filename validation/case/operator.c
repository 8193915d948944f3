#include "validation/case/operator.h"

#include <stdlib.h>

#include "validation/case/spelling.h"
#include "validation/own/own_op.h"
#include "validation/support/memory.h"

const tw_op_info *op_describe(tw_opcode code)
{
    return own_op_of(code) ? &own_op_of(code)->info : tw_op_describe(code);
}

const tw_tensor_info *op_input(tw_opcode code, int index)
{
    const struct own_op *own = own_op_of(code);
    return own && index >= 0 && index < own->info.input_count ? &own->tensors[index].info
                                                              : tw_op_input(code, index);
}

const tw_tensor_info *op_output(tw_opcode code, int index)
{
    const struct own_op *own = own_op_of(code);
    return own && index >= 0 && index < own->info.output_count
               ? &own->tensors[own->info.input_count + index].info
               : tw_op_output(code, index);
}

const tw_attribute_info *op_attribute(tw_opcode code, int index)
{
    const struct own_op *own = own_op_of(code);
    return own && index >= 0 && index < own->info.attribute_count ? &own->attributes[index]
                                                                  : tw_op_attribute(code, index);
}

tw_op op_default(tw_opcode code)
{
    const struct own_op *own = own_op_of(code);
    tw_op op = tw_op_default(code);
    struct problem checked_before;
    for (int i = 0; own && i < own->info.attribute_count; i++)
        op_set(&op, own->attributes[i].name, own->attributes[i].default_text, &checked_before);
    return op;
}

bool op_set(tw_op *op, const char *attribute, const char *text, struct problem *problem)
{
    const struct own_op *own = own_op_of(op->code);
    tw_error error;
    if (!own)
        return tw_op_set(op, attribute, text, &error) == TW_OK ||
               FAIL(problem, "%s", error.message);
    int number = 0;
    while (strcmp(own->attributes[number].name, attribute) != 0)
        number++;
    ref_type type = own_attribute_type(&own->attributes[number]);
    if (read_element(text, type, &op->reserved[number], problem))
        return true;
    if (!type->is_float)
        problem_append(problem, "; a default with a point, like 1.0, makes it a float");
    return FAIL_AT(problem, "%s", attribute);
}

const char *op_get(const tw_op *op, int attribute, char text[ATTRIBUTE_CHARS])
{
    const tw_attribute_info *info = op_attribute(op->code, attribute);
    *text = 0;
    if (!own_op_of(op->code)) {
        tw_op_get(op, info->name, text, ATTRIBUTE_CHARS, NULL);
        return text;
    }
    struct text number;
    print_element(text_open(&number), own_attribute_type(info), op->reserved[attribute]);
    snprintf(text, ATTRIBUTE_CHARS, "%s", text_close(&number));
    free(number.chars);
    return text;
}
