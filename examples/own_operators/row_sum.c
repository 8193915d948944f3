#include <twinop/reference.h>

void row_sum(const tw_reference_call *call)
{
    const tw_reference_tensor *x = call->inputs[0], *y = call->outputs[0];
    const int64_t width = x->shape[x->rank - 1];
    for (int64_t row = 0; row < y->size; row++) {
        y->data[row] = 0;
        for (int64_t i = 0; i < width; i++)
            y->data[row] += x->data[row * width + i];
    }
}
