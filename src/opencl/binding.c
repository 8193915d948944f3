#include "src/opencl/binding.h"

#include <inttypes.h>

#include "src/core/overlap.h"

/* A tensor in the allocation that its buffer is, or is a part of. */
struct placed {
    const char *name;
    const tw_desc *desc;
    cl_mem allocation; /* NULL if it has no elements */
    int64_t origin;
};

#define QUERY(what, type, value) \
    TWI_TRY(TWI_CL(error, clGetMemObjectInfo, buffer, CL_MEM_##what, sizeof(type), &(value), NULL))

static tw_status place(const tw_plan *plan, cl_mem buffer, cl_mem_flags forbidden,
                       struct placed *placed, tw_error *error)
{
    if (!buffer)
        return twi_invalid(error, "the buffer of %s is NULL", placed->name);
    cl_context owner = NULL;
    cl_mem parent = NULL;
    cl_mem_flags flags = 0;
    size_t size = 0, origin = 0;
    QUERY(CONTEXT, cl_context, owner);
    QUERY(FLAGS, cl_mem_flags, flags);
    QUERY(SIZE, size_t, size);
    QUERY(ASSOCIATED_MEMOBJECT, cl_mem, parent);
    if (parent)
        QUERY(OFFSET, size_t, origin);
    if (owner != plan->context->cl)
        return twi_invalid(error, "the buffer of %s belongs to another OpenCL context",
                           placed->name);
    if (flags & forbidden)
        return twi_invalid(error, "the buffer of %s is %s-only", placed->name,
                           flags & CL_MEM_READ_ONLY ? "read" : "write");
    if (size < (uint64_t)tw_desc_bytes(placed->desc))
        return twi_invalid(error, "%s needs %" PRId64 " bytes; its buffer has %zu", placed->name,
                           tw_desc_bytes(placed->desc), size);
    placed->allocation = parent ? parent : buffer;
    placed->origin = (int64_t)origin;
    return TW_OK;
}

static tw_status place_tensors(const tw_plan *plan, const tw_run_args *args, twi_binding *binding,
                               struct placed placed[], tw_error *error)
{
    for (int slot = 0; slot < TWI_SCRATCH; slot++) {
        const twi_tensor *tensor = twi_slot_tensor(&plan->call, slot);
        if (!tensor->given || tw_desc_elements(&tensor->desc) == 0)
            continue;
        const bool input = slot < TWI_OUTPUT;
        const cl_mem *given = input ? args->inputs : args->outputs;
        binding->buffers[slot] = given ? given[input ? slot : slot - TWI_OUTPUT] : NULL;
        placed[slot] = (struct placed){.name = tensor->name, .desc = &tensor->desc};
        TWI_TRY(place(plan, binding->buffers[slot], input ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY,
                      &placed[slot], error));
    }
    return TW_OK;
}

/* Inputs may share memory with each other, and nothing else may but for a run in place. */
static tw_status check_overlaps(const twi_call *call, const struct placed placed[], bool *in_place,
                                tw_error *error)
{
    const tw_desc *first_output = &twi_first_output(call)->desc;
    for (int written = TWI_OUTPUT; written <= TWI_SCRATCH; written++) {
        const struct placed *a = &placed[written];
        for (int other = 0; a->allocation && other < written; other++) {
            const struct placed *b = &placed[other];
            if (a->allocation != b->allocation)
                continue;
            if (a->desc == first_output && tw_op_input(call->op.code, other)->in_place &&
                twi_same_elements(a->desc, a->origin, b->desc, b->origin))
                *in_place = true;
            else if (twi_may_overlap(a->desc, a->origin, b->desc, b->origin))
                return twi_invalid(error,
                                   "%s overlaps %s; only the first output may, by being the very "
                                   "elements of an input that the operator can overwrite",
                                   a->name, b->name);
        }
    }
    return TW_OK;
}

tw_status twi_check_scratch_offset(size_t offset, tw_error *error)
{
    if (offset % 16 || offset > (uint64_t)INT64_MAX / 2)
        return twi_invalid(
            error, "scratch_offset is %zu; it must be a multiple of 16 within the buffer", offset);
    return TW_OK;
}

tw_status twi_bind(const tw_plan *plan, const tw_run_args *args, twi_binding *binding,
                   tw_error *error)
{
    *binding = (twi_binding){
        .buffers = {[TWI_SCRATCH] = plan->scratch, [TWI_CONSTANTS] = plan->constants}};
    struct placed placed[TWI_SLOTS] = {0};
    TWI_TRY(place_tensors(plan, args, binding, placed, error));

    tw_desc scratch;
    if (args->scratch && plan->scratch_bytes) {
        TWI_TRY(twi_check_scratch_offset(args->scratch_offset, error));
        scratch = tw_desc_dense(TW_U8, 1, (int64_t[]){(int64_t)plan->scratch_bytes});
        scratch.offset = (int64_t)args->scratch_offset;
        placed[TWI_SCRATCH] = (struct placed){.name = "scratch", .desc = &scratch};
        TWI_TRY(place(plan, args->scratch, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY,
                      &placed[TWI_SCRATCH], error));
        binding->buffers[TWI_SCRATCH] = args->scratch;
        binding->scratch_offset = args->scratch_offset;
    }
    return check_overlaps(&plan->call, placed, &binding->in_place, error);
}
