/* The one-call form, on host arrays. On the device the outputs are dense, and the caller's arrays
 * are only written once all of them have come back. */
#include <inttypes.h>
#include <stdlib.h>

#include "src/opencl/plan.h"

struct job {
    tw_context *context;
    twi_call call;
    tw_plan *plan;
    cl_mem buffers[TWI_SCRATCH];
    void *results[TWI_MAX_OUTPUTS];
};

static tw_status make_buffer(struct job *job, int slot, const tw_desc *desc, const void *array,
                             tw_error *error)
{
    const char *name = twi_slot_tensor(&job->call, slot)->name;
    const uint64_t bytes = (uint64_t)tw_desc_bytes(desc);
    const uint64_t most = job->context->device.info.max_buffer_bytes;
    if (!bytes)
        return TW_OK;
    if (!array)
        return twi_invalid(error, "the array of %s is NULL", name);
    if (bytes > most || bytes > SIZE_MAX)
        return twi_unsupported(
            error, "%s needs %" PRIu64 " bytes; the device's largest buffer has %" PRIu64, name,
            bytes, most);
    const bool input = slot < TWI_OUTPUT;
    cl_int code = CL_SUCCESS;
    job->buffers[slot] = clCreateBuffer(
        job->context->cl, input ? CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR : CL_MEM_WRITE_ONLY,
        (size_t)bytes, input ? (void *)array : NULL, &code);
    return twi_cl(code, "clCreateBuffer", error);
}

static tw_status fetch(struct job *job, int output, const tw_desc *desc, cl_event done,
                       tw_error *error)
{
    const size_t bytes = (size_t)tw_desc_bytes(desc);
    job->results[output] = malloc(bytes);
    if (!job->results[output])
        return twi_no_memory(error);
    return TWI_CL(error, clEnqueueReadBuffer, job->context->queue,
                  job->buffers[TWI_OUTPUT + output], CL_TRUE, 0, bytes, job->results[output], 1,
                  &done, NULL);
}

static tw_status compute(struct job *job, const tw_desc *const in[], const void *const in_data[],
                         int in_count, void *const out_data[], int out_count, tw_error *error)
{
    const char *name = job->call.info->name;
    tw_desc dense[TWI_MAX_OUTPUTS], *out[TWI_MAX_OUTPUTS] = {0};
    for (int i = 0; i < in_count; i++)
        if (in[i])
            TWI_TRY(twi_in_context(
                make_buffer(job, TWI_INPUT + i, in[i], in_data ? in_data[i] : NULL, error), name,
                error));
    for (int i = 0; i < out_count; i++) {
        if (!job->call.out[i].given)
            continue;
        const tw_desc *given = &job->call.out[i].desc;
        dense[i] = *given;
        twi_desc_set_shape(&dense[i], given->rank, given->shape);
        out[i] = &dense[i];
        TWI_TRY(twi_in_context(
            make_buffer(job, TWI_OUTPUT + i, out[i], out_data ? out_data[i] : NULL, error), name,
            error));
    }
    TWI_TRY(
        tw_configure(job->context, &job->call.op, in, in_count, out, out_count, &job->plan, error));
    cl_event done = NULL;
    const tw_run_args args = {sizeof args, job->buffers + TWI_INPUT, job->buffers + TWI_OUTPUT,
                              .event = &done};
    TWI_TRY(tw_run(job->plan, &args, error));
    tw_status status = TW_OK;
    for (int i = 0; status == TW_OK && i < out_count; i++)
        if (job->buffers[TWI_OUTPUT + i])
            status = twi_in_context(fetch(job, i, out[i], done, error), name, error);
    clReleaseEvent(done);
    return status;
}

tw_status tw_compute(tw_context *context, const tw_op *op, const tw_desc *const in[],
                     const void *const in_data[], int in_count, tw_desc *const out[],
                     void *const out_data[], int out_count, tw_error *error)
{
    if (!context)
        return twi_invalid(error, "context is NULL");
    struct job job = {.context = context};
    TWI_TRY(
        twi_call_make(&job.call, op, in, in_count, (const tw_desc *const *)out, out_count, error));
    const tw_status status = compute(&job, in, in_data, in_count, out_data, out_count, error);
    for (int i = 0; i < out_count; i++) {
        if (status == TW_OK && job.results[i])
            tw_desc_unpack(&job.call.out[i].desc, job.results[i], out_data[i]);
        free(job.results[i]);
    }
    if (status == TW_OK)
        twi_call_return_outputs(&job.call, out, out_count);
    for (int slot = 0; slot < TWI_SCRATCH; slot++)
        if (job.buffers[slot])
            clReleaseMemObject(job.buffers[slot]);
    tw_plan_release(job.plan);
    return status;
}
