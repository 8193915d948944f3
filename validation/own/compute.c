/* A user's reference as a twin. */
#include <stdlib.h>

#include <twinop/reference.h>

#include "reference/writing.h"
#include "validation/own/own_op.h"

/* A NaN that no arithmetic makes. */
static const union {
    uint64_t bits;
    double value;
} untouched = {UINT64_C(0x7ff8a5a5a5a5a5a5)};

void own_op_fit_fill(ref_tensor *input)
{
    const int64_t most = INT64_C(1) << DBL_MANT_DIG;
    int64_t *values = input->data;
    for (int64_t i = input->type->storage == TW_S64 ? ref_count(input) : 0; i-- > 0;)
        values[i] =
            values[i] > most || values[i] < -most ? values[i] / (INT64_MAX / most + 1) : values[i];
}

static void put(ref_output *out, int64_t index, double real)
{
    ref_put(out, index, real);
    ref_allow_error(out, index, real, 0);
}

/* `numbers` has the attributes, after room for the inputs. */
static void compute_each(const struct own_op *op, ref_call *call, double numbers[])
{
    double (*const *function)(const double *) = op->function;
    const ref_tensor *out = &call->out->tensor;
    for (int64_t index = 0, count = ref_count(out); index < count; index++) {
        for (int i = 0; i < op->info.input_count; i++)
            numbers[i] = ref_number(&call->in[i], ref_source_index(&call->in[i], out, index));
        put(call->out, index, (*function)(numbers));
    }
}

static bool compute_whole(const struct own_op *op, ref_call *call, const double attributes[],
                          int *unwritten)
{
    void (*const *function)(const tw_reference_call *) = op->function;
    const int inputs = op->info.input_count, count = inputs + op->info.output_count;
    tw_reference_tensor tensors[MAX_TENSORS] = {0};
    const tw_reference_tensor *all[MAX_TENSORS] = {0};
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        const ref_tensor *from = i < inputs ? &call->in[i] : &call->out[i - inputs].tensor;
        tensors[i] = (tw_reference_tensor){from->rank, from->shape, ref_count(from),
                                           calloc((size_t)ref_count(from) + 1, sizeof(double))};
        all[i] = &tensors[i];
        ok = tensors[i].data;
        for (int64_t at = 0; ok && at < tensors[i].size; at++)
            tensors[i].data[at] = i < inputs ? ref_number(from, at) : untouched.value;
    }
    if (ok)
        (*function)(&(tw_reference_call){all, all + inputs, attributes});
    for (int i = 0; i < count; i++) {
        for (int64_t at = 0; ok && i >= inputs && at < tensors[i].size; at++) {
            uint64_t bits = 0;
            memcpy(&bits, &tensors[i].data[at], sizeof bits);
            *unwritten = bits == untouched.bits ? i - inputs : *unwritten;
            put(&call->out[i - inputs], at, tensors[i].data[at]);
        }
        free(tensors[i].data);
    }
    return ok;
}

bool own_op_compute(const struct own_op *op, ref_call *call, int *unwritten)
{
    double numbers[REF_MAX_INPUTS + MAX_KERNEL_ATTRIBUTES] = {0},
                                    *attributes = numbers + op->info.input_count;
    for (int i = 0; i < op->info.attribute_count; i++)
        attributes[i] = ref_decode(own_attribute_type(&op->attributes[i]), call->op.reserved[i]);
    for (int i = 0; i < op->info.output_count; i++)
        call->out[i].match = REF_MATCH_ANY_ZERO;
    *unwritten = -1;
    if (op->each)
        compute_each(op, call, numbers);
    return op->each || compute_whole(op, call, attributes, unwritten);
}
