/* The operator table. */
#include <string.h>

#include "src/ops/ops.h"

_Static_assert(sizeof(tw_op) <= 1024 && sizeof(((tw_op *)0)->reserved) + 8 >= sizeof(tw_op),
               "tw_op's size is fixed for good");

static const struct row {
    tw_op_info info;
    const twi_form *form;
} table[] = {
#define ROW(CODE, name, family, form, types, formula)                                          \
    [TW_##CODE] = {{sizeof(tw_op_info), TW_##CODE, #name, #family, formula, TWI_TYPES_##types, \
                    twi_inputs_##form, twi_outputs_##form, twi_attributes_##form},             \
                   &twi_form_##form},
    TW_OPERATOR_LIST(ROW)};

const tw_op_info *tw_op_describe(tw_opcode code)
{
    return code != TW_NO_OP && (unsigned)code < TWI_COUNT(table) ? &table[code].info : NULL;
}

const twi_form *twi_form_of(tw_opcode code)
{
    return table[code].form;
}

const tw_op_info *tw_op_find(const char *name)
{
    for (int code = 1; name && code < TWI_COUNT(table); code++)
        if (!strcmp(table[code].info.name, name))
            return &table[code].info;
    return NULL;
}

const tw_tensor_info *tw_op_input(tw_opcode code, int index)
{
    const tw_op_info *info = tw_op_describe(code);
    return info && index >= 0 && index < info->input_count ? &table[code].form->inputs[index]
                                                           : NULL;
}

const tw_tensor_info *tw_op_output(tw_opcode code, int index)
{
    const tw_op_info *info = tw_op_describe(code);
    return info && index >= 0 && index < info->output_count ? &table[code].form->outputs[index]
                                                            : NULL;
}

const tw_attribute_info *tw_op_attribute(tw_opcode code, int index)
{
    const tw_op_info *info = tw_op_describe(code);
    return info && index >= 0 && index < info->attribute_count
               ? &table[code].form->attributes[index].info
               : NULL;
}
