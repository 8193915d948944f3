#include <stdlib.h>

#include "validation/case/operator.h"
#include "validation/fill/draw.h"

static int64_t indexed_length(const struct test_case *c)
{
    const tw_desc *data = &c->tensors[0].desc;
    char text[ATTRIBUTE_CHARS];
    tw_op_get(&c->op, "axis", text, sizeof text, NULL);
    return data->shape[(strtoll(text, NULL, 10) + data->rank) % data->rank];
}

void fill_indices(const struct test_case *c, const ref_tensor *indices, enum fill fill,
                  uint64_t key)
{
    ref_type type = indices->type;
    const int64_t length = indexed_length(c), wraps = INT64_C(1) << 32;
    const int64_t hard[] = {0,           -1,    length - 1, -length,   length,
                            -length - 1, wraps, -wraps,     type->min, type->max};
    for (int64_t i = 0, count = ref_count(indices); i < count; i++) {
        struct dice dice = {random_at(key, fill == FILL_CONSTANT ? 0 : (uint64_t)i), 0};
        int64_t index = length ? roll_below(&dice, 2 * length) - length : 0;
        if (fill == FILL_EDGES && roll(&dice) & 1)
            index = hard[roll_below(&dice, COUNT(hard))];
        index = index < type->min ? type->min : index > type->max ? type->max : index;
        ref_store(type, indices->data, i, (uint64_t)index & ref_mask(type));
    }
}

bool indices_may_stray(const struct test_case *c, const struct case_tensor *indices)
{
    if (!c->described)
        return false;
    ref_type type = tw_dtype_describe(indices->desc.dtype);
    const int64_t length = indexed_length(c);
    if (!indices->values.data)
        return indices->fill == FILL_EDGES || (!length && tw_desc_elements(&indices->desc));
    for (int64_t i = 0; i < indices->values.count; i++) {
        const double index = ref_decode(type, ref_load(type, indices->values.data, i));
        if (index < (double)-length || index >= (double)length)
            return true;
    }
    return false;
}
