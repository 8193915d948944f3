#include <stdlib.h>
#include <string.h>

#include "backends/gles/plan.h"

const tw_desc *tensor_of(const tw_job *job, int tensor)
{
    if (tensor < job->input_count)
        return job->inputs[tensor];
    tensor -= job->input_count;
    return tensor < job->output_count ? job->outputs[tensor] : NULL;
}

tw_box whole_box(const tw_desc *desc)
{
    tw_box box = {0};
    for (int axis = 0, own = desc->rank - TW_MAX_RANK; axis < TW_MAX_RANK; axis++, own++)
        box.end[axis] = own < 0 ? 1 : desc->shape[own];
    return box;
}

tw_box window_box(const tw_job *job, int tensor)
{
    const tw_desc *desc = tensor_of(job, tensor);
    tw_box box = whole_box(desc);
    for (int own = 0; job->window && own < desc->rank; own++) {
        box.begin[TW_MAX_RANK - desc->rank + own] = job->window->begin[own];
        box.end[TW_MAX_RANK - desc->rank + own] = job->window->end[own];
    }
    return box;
}

int64_t box_elements(const tw_box *box)
{
    int64_t count = 1;
    for (int axis = 0; axis < TW_MAX_RANK; axis++)
        count *= box->end[axis] - box->begin[axis];
    return count;
}

struct operand renamed(const char *name, struct operand operand)
{
    operand.name = name;
    return operand;
}

struct operand tensor_operand(const struct plan *plan, const char *name, int tensor)
{
    const tw_desc *desc = tensor_of(plan->job, tensor);
    struct operand operand = {name, tensor, desc->dtype, .offset = desc->offset};
    for (int own = 0; own < desc->rank; own++)
        if (desc->shape[own] > 1)
            operand.strides[TW_MAX_RANK - desc->rank + own] = desc->strides[own];
    return operand;
}

struct operand scratch_operand(struct plan *plan, const char *name, tw_dtype dtype,
                               const tw_box *box)
{
    const int64_t bytes = (int64_t)tw_dtype_describe(dtype)->bytes;
    struct operand operand = {name, SCRATCH, dtype, .offset = plan->scratch_bytes / bytes};
    int64_t count = 1;
    for (int axis = LAST_AXIS; axis >= 0; axis--) {
        operand.strides[axis] = box->end[axis] > 1 ? count : 0;
        count *= box->end[axis];
    }
    plan->scratch_bytes += (count * bytes + 7) / 8 * 8;
    return operand;
}

struct operand channel_operand(struct plan *plan, const char *name, int tensor)
{
    const tw_desc *desc = tensor_of(plan->job, tensor);
    const tw_quant quant =
        tw_dtype_describe(desc->dtype)->is_quantized ? desc->quant : (tw_quant){.scale = 1};
    tw_box box = whole_box(&(tw_desc){.rank = 0});
    if (quant.per_axis)
        box.end[TW_MAX_RANK + quant.axis - (quant.axis < 0 ? 0 : desc->rank)] = quant.count;
    const struct operand operand = scratch_operand(plan, name, TW_S64, &box);
    unsigned char *table = realloc(plan->table.bytes, (size_t)plan->scratch_bytes);
    if (!table) {
        fail(&plan->error, TW_NO_MEMORY, "no memory for the scales");
        return operand;
    }
    plan->table = (tw_allocation){table, (size_t)plan->scratch_bytes};
    for (int64_t i = 0; i < box_elements(&box); i++) {
        unsigned char *pair = table + 8 * (operand.offset + i);
        memcpy(pair, quant.per_axis ? &quant.scales[i] : &quant.scale, 4);
        memcpy(pair + 4, quant.per_axis ? &quant.zeros[i] : &quant.zero, 4);
    }
    return operand;
}

struct operand index_operand(const char *name, int axis)
{
    struct operand operand = {name, .dtype = TW_U32};
    operand.strides[axis] = 1;
    return operand;
}
