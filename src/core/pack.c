/* Host copies between a layout and a row-major array. */
#include <string.h>

#include "src/core/desc.h"

static void transfer(const tw_desc *desc, const char *from, char *to, bool to_dense)
{
    const int64_t elements = tw_desc_elements(desc);
    const size_t item = twi_item_bytes(desc);

    /* The innermost axes that are already dense move as one run. */
    int outer = desc->rank;
    int64_t run = 1;
    while (outer > 0 && (desc->shape[outer - 1] == 1 || desc->strides[outer - 1] == run))
        run *= desc->shape[--outer];

    int64_t index[TW_MAX_RANK] = {0};
    int64_t laid = desc->offset;
    for (int64_t dense = 0; dense < elements; dense += run) {
        memcpy(to + (size_t)(to_dense ? dense : laid) * item,
               from + (size_t)(to_dense ? laid : dense) * item, (size_t)run * item);
        int axis = outer - 1;
        for (; axis >= 0 && index[axis] == desc->shape[axis] - 1; axis--) {
            laid -= index[axis] * desc->strides[axis];
            index[axis] = 0;
        }
        if (axis >= 0) {
            index[axis]++;
            laid += desc->strides[axis];
        }
    }
}

void tw_desc_pack(const tw_desc *desc, const void *buffer, void *dense)
{
    transfer(desc, buffer, dense, true);
}

void tw_desc_unpack(const tw_desc *desc, const void *dense, void *buffer)
{
    transfer(desc, dense, buffer, false);
}
