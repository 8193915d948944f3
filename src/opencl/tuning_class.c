/* The calls that share a tuning: the same operator, types and attributes, and shapes and layouts
 * that are alike. */
#include <inttypes.h>
#include <string.h>

#include "src/opencl/tuning_file.h"

static uint64_t power_of_two_from(int64_t length)
{
    return length < 2 ? (uint64_t)length : UINT64_C(2) << (63 - __builtin_clzll(length - 1));
}

/* Like f32[64x4096], with /N if axis N is innermost in place of the last, and + if its runs do not
 * all start and end where vectors do. */
static void describe(const tw_desc *desc, char *text, size_t capacity)
{
    const int64_t vector = TWI_VECTOR_BYTES / (int64_t)twi_item_bytes(desc);
    int inner = desc->rank - 1, last = inner;
    twi_append(text, capacity, "%s%s[", tw_dtype_describe(desc->dtype)->name,
               twi_is_quantized(desc) && desc->quant.per_axis ? "*" : "");
    for (int axis = 0; axis < desc->rank; axis++) {
        twi_append(text, capacity, "%s%" PRIu64, axis ? "x" : "",
                   power_of_two_from(desc->shape[axis]));
        last = desc->shape[axis] > 1 ? axis : last;
        inner = desc->shape[axis] > 1 && desc->strides[axis] == 1 ? axis : inner;
    }
    bool aligned = desc->offset % vector == 0;
    for (int axis = 0; axis < desc->rank; axis++)
        if (desc->shape[axis] > 1)
            aligned &=
                (desc->strides[axis] == 1 ? desc->shape[axis] : desc->strides[axis]) % vector == 0;
    twi_append(text, capacity, "]%s", aligned ? "" : "+");
    if (inner != last)
        twi_append(text, capacity, "/%d", inner);
}

bool twi_append_class(const twi_call *call, char *text, size_t capacity)
{
    twi_append(text, capacity, "%s", call->info->name);
    for (int i = 0; i < call->info->attribute_count; i++) {
        const tw_attribute_info *attribute = tw_op_attribute(call->op.code, i);
        char value[TW_TUNING_ENTRY_BYTES];
        if (attribute->kind == TW_ATTRIBUTE_FLOAT || attribute->kind == TW_ATTRIBUTE_DOUBLE)
            continue;
        if (tw_op_get(&call->op, attribute->name, value, sizeof value, NULL) != TW_OK)
            return false;
        if (!attribute->default_text || strcmp(value, attribute->default_text) != 0)
            twi_append(text, capacity, " %s=%s", attribute->name, value);
    }
    for (int i = 0; i < TWI_MAX_INPUTS + TWI_MAX_OUTPUTS; i++) {
        const twi_tensor *tensor = twi_slot_tensor(call, i);
        if (!tensor->given)
            continue;
        twi_append(text, capacity, " %s=", tensor->name);
        describe(&tensor->desc, text, capacity);
    }
    return strlen(text) + 1 < capacity;
}
