/* Our own library as a backend, through its public interface alone. */
#include "validation/backend/opencl.h"

#include <stdlib.h>
#include <string.h>

#include "validation/backend/user_program.h"
#include "validation/support/memory.h"

struct plan {
    struct opencl_device *device;
    tw_plan *plan;
    int input_count;
    struct buffers buffers;
    tw_run_args args;
};

static const char *shortage_of(cl_int code)
{
    return code == CL_OUT_OF_HOST_MEMORY              ? " (CL_OUT_OF_HOST_MEMORY)"
           : code == CL_OUT_OF_RESOURCES              ? " (CL_OUT_OF_RESOURCES)"
           : code == CL_MEM_OBJECT_ALLOCATION_FAILURE ? " (CL_MEM_OBJECT_ALLOCATION_FAILURE)"
                                                      : "";
}

bool opencl_ran_out(cl_int code)
{
    return *shortage_of(code);
}

cl_int opencl_outcome(cl_event event)
{
    cl_int state = CL_COMPLETE;
    const cl_int code =
        clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    return code ? code : state < 0 ? state : CL_SUCCESS;
}

tw_status opencl_status(cl_int code, const char *doing, tw_error *error)
{
    if (code == CL_SUCCESS)
        return TW_OK;
    error->status = TW_DEVICE_FAILURE;
    snprintf(error->message, sizeof error->message, "OpenCL error %d while %s%s", (int)code, doing,
             shortage_of(code));
    return TW_DEVICE_FAILURE;
}

static void keep_log(void *user, const char *message)
{
    struct opencl_device *device = user;
    if (!device->context) /* it is still opening, and warns of its tuning file */
        fprintf(stderr, "twinop: %s\n", message);
    free(device->log);
    device->log = must(strdup(message));
}

static tw_status find_device(const struct backend_options *options, tw_device_info *device,
                             tw_error *error)
{
    tw_device_list *list = NULL;
    const tw_device_info *picked = NULL;
    tw_status status = tw_device_list_open(&list, error);
    if (status == TW_OK)
        status = tw_device_list_pick(list, options->device, &picked, error);
    if (status == TW_OK)
        *device = *picked;
    tw_device_list_release(list);
    return status;
}

static void close_device(void *state)
{
    struct opencl_device *device = state;
    buffers_release(device->kept);
    user_programs_free(device->programs);
    copier_free(device->copier);
    evictor_release(&device->evictor);
    tw_context_release(device->context);
    free(device->log);
    free(device);
}

static tw_status open_device(const struct backend_options *options, void **state, tw_error *error)
{
    struct opencl_device *device = zeroed(1, sizeof *device);
    const tw_context_options ours = {.size = sizeof ours,
                                     .build_options = options->build_options,
                                     .no_cache = !options->cache,
                                     .no_fallback = !options->fallback,
                                     .profiling = options->timing,
                                     .log = keep_log,
                                     .log_user = device,
                                     .watch = options->watch,
                                     .watch_user = options->watch_user,
                                     .rewrite = options->rewrite,
                                     .rewrite_user = options->rewrite_user,
                                     .tuning_file = options->tuning};
    tw_status status = tw_context_open(options->device, &ours, &device->context, error);
    if (status == TW_OK)
        status =
            opencl_status(clGetCommandQueueInfo(tw_context_queue(device->context), CL_QUEUE_DEVICE,
                                                sizeof(cl_device_id), &device->id, NULL),
                          "opening the device", error);
    device->options = *options;
    if (status == TW_OK)
        *state = device;
    else
        close_device(device);
    return status;
}

static const tw_device_info *describe(const void *state)
{
    return tw_context_device(((const struct opencl_device *)state)->context);
}

static tw_status prepare(void *state, const struct job *job, struct prepared *prepared,
                         tw_error *error)
{
    struct opencl_device *device = state;
    free(device->log);
    device->log = NULL;
    tw_desc copies[REF_MAX_OUTPUTS], *out[REF_MAX_OUTPUTS] = {0};
    for (int i = 0; i < job->output_count; i++)
        if (job->descs[job->input_count + i]) {
            copies[i] = *job->descs[job->input_count + i];
            out[i] = &copies[i];
        }
    const tw_plan_options options = {sizeof options,
                                     job->variant,
                                     job->no_workarounds,
                                     job->dry,
                                     job->no_tails ? TW_WITHOUT_TAILS : 0,
                                     job->c ? &job->c->knobs : NULL};
    tw_plan *made = NULL;
    const tw_status status =
        tw_configure_with(device->context, &job->op, job->descs, job->input_count, out,
                          job->output_count, &options, &made, error);
    if (status != TW_OK)
        return status;
    struct plan *plan = zeroed(1, sizeof *plan);
    *plan = (struct plan){.device = device, .plan = made, .input_count = job->input_count};
    *prepared = (struct prepared){plan, tw_plan_variant(made), tw_plan_scratch_bytes(made),
                                  *tw_plan_knobs(made)};
    return TW_OK;
}

static tw_status run_once(void *prepared, cl_event *end, tw_error *error)
{
    struct plan *plan = prepared;
    plan->args.scratch = plan->buffers.of[SCRATCH];
    plan->args.event = end;
    return tw_run(plan->plan, &plan->args, error);
}

static tw_status run(void *prepared, const struct job_memory *memory, tw_error *error)
{
    struct plan *plan = prepared;
    plan->args = (tw_run_args){.size = sizeof plan->args,
                               .inputs = plan->buffers.of,
                               .outputs = plan->buffers.of + plan->input_count,
                               .window = memory->window,
                               .scratch_offset = GUARD_BYTES};
    return buffers_run(plan->device, &plan->buffers, memory, run_once, plan, error);
}

static tw_status rehearse(void *prepared, const struct job_memory *memory, tw_error *error)
{
    const struct plan *plan = prepared;
    bool in_place = false;
    for (int slot = plan->input_count; slot < SCRATCH; slot++)
        in_place |= memory->of[slot] && first_user(memory, slot) != slot;
    return tw_plan_rehearse(plan->plan, memory->window, in_place, GUARD_BYTES, error);
}

static const tw_launch_info *launch(const void *prepared, int index)
{
    return tw_plan_launch(((const struct plan *)prepared)->plan, index);
}

const char *opencl_latest_log(const void *state)
{
    return ((const struct opencl_device *)state)->log;
}

static tw_status time_run(void *prepared, size_t bytes, struct speed *speed, tw_error *error)
{
    const struct plan *plan = prepared;
    return opencl_time(plan->device, run_once, prepared, bytes, speed, error);
}

static tw_status tuning_entry(const void *prepared, char *entry, tw_error *error)
{
    return tw_plan_tuning_entry(((const struct plan *)prepared)->plan, entry, error);
}

static void release(void *prepared)
{
    struct plan *plan = prepared;
    buffers_release(plan->buffers.of);
    tw_plan_release(plan->plan);
    free(plan);
}

const struct backend_table opencl_backend = {"opencl",     find_device,
                                             open_device,  describe,
                                             prepare,      run,
                                             launch,       opencl_latest_log,
                                             time_run,     opencl_time_copy,
                                             release,      close_device,
                                             rehearse,     buffer_bytes,
                                             tuning_entry, .for_kernels = &user_kernel_backend};
