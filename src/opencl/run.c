/* Enqueuing a plan's launches. Everything is checked before the first. */
#include "src/opencl/binding.h"
#include "src/opencl/step.h"

static tw_status check_wait_list(const tw_context *context, const tw_run_args *args,
                                 tw_error *error)
{
    if (!args->wait_count != !args->wait_list)
        return twi_invalid(error, "wait_count is %u, but wait_list is %s", args->wait_count,
                           args->wait_list ? "not NULL" : "NULL");
    for (cl_uint i = 0; i < args->wait_count; i++) {
        cl_context owner = NULL;
        if (!args->wait_list[i])
            return twi_invalid(error, "wait_list[%u] is NULL", i);
        TWI_TRY(TWI_CL(error, clGetEventInfo, args->wait_list[i], CL_EVENT_CONTEXT,
                       sizeof(cl_context), &owner, NULL));
        if (owner != context->cl)
            return twi_invalid(error, "wait_list[%u] belongs to another OpenCL context", i);
    }
    return TW_OK;
}

static tw_status check_queue(const tw_context *context, const tw_run_args *args, bool *in_order,
                             tw_error *error)
{
    if (args->queue != context->queue) {
        cl_context owner = NULL;
        cl_device_id device = NULL;
        TWI_TRY(TWI_CL(error, clGetCommandQueueInfo, args->queue, CL_QUEUE_CONTEXT,
                       sizeof(cl_context), &owner, NULL));
        TWI_TRY(TWI_CL(error, clGetCommandQueueInfo, args->queue, CL_QUEUE_DEVICE,
                       sizeof(cl_device_id), &device, NULL));
        if (owner != context->cl || device != context->device.id)
            return twi_invalid(error, "queue belongs to another OpenCL context or device");
    }
    cl_command_queue_properties properties = 0;
    TWI_TRY(TWI_CL(error, clGetCommandQueueInfo, args->queue, CL_QUEUE_PROPERTIES,
                   sizeof properties, &properties, NULL));
    *in_order = !(properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    return TW_OK;
}

static void move_scratch(twi_launch *launch, size_t scratch_offset)
{
    const twi_step *step = launch->step;
    for (int i = 0; i < step->operand_count; i++)
        if (step->operands[i].slot == TWI_SCRATCH)
            launch->walk.operand[i].offset +=
                (int64_t)scratch_offset / step->operands[i].item_bytes;
}

static int schedule(const tw_plan *plan, const tw_box *given, const twi_binding *binding,
                    twi_launch launches[])
{
    const tw_desc *output = &twi_first_output(&plan->call)->desc;
    const tw_box window = given ? *given : twi_whole_box(output);
    /* Where the first output itself is empty, another may not be. */
    for (int axis = 0; axis < output->rank; axis++)
        if (window.begin[axis] == window.end[axis] && output->shape[axis])
            return 0;
    int count = 0;
    for (const twi_step *step = plan->steps; step < plan->steps + plan->step_count; step++)
        count += step->schedule(step, &window, binding->in_place, launches + count);
    for (int i = 0; i < count; i++)
        move_scratch(&launches[i], binding->scratch_offset);
    return count;
}

static size_t walk_bytes(const twi_step *step)
{
    return offsetof(struct walk, operand) +
           (size_t)step->operand_count * sizeof(struct walk_operand);
}

static tw_status set_arguments(const twi_launch *launch, const twi_binding *binding,
                               tw_error *error)
{
    const twi_step *step = launch->step;
    const twi_kernel *kernel = launch->kernel;
    TWI_TRY(TWI_CL(error, clSetKernelArg, kernel->cl, 0, walk_bytes(step), &launch->walk));
    for (int i = 0; i < kernel->buffers; i++)
        TWI_TRY(TWI_CL(error, clSetKernelArg, kernel->cl, 1 + i, sizeof(cl_mem),
                       &binding->buffers[step->operands[i].slot]));
    if (launch->geometry_bytes)
        return TWI_CL(error, clSetKernelArg, kernel->cl, 1 + kernel->buffers,
                      launch->geometry_bytes, launch->geometry);
    if (!launch->staged)
        return TW_OK;
    return TWI_CL(error, clSetKernelArg, kernel->cl, 1 + kernel->buffers, sizeof launch->stage,
                  &launch->stage);
}

static tw_launch_info describe(const twi_launch *launch)
{
    const struct walk *walk = &launch->walk;
    const int group = launch->step->variant.group;
    const int64_t items = twi_round_up(walk->rows * walk->parts << walk->lanes_log2, group);
    return (tw_launch_info){.size = sizeof(tw_launch_info),
                            .kernel = launch->kernel->name,
                            .source = launch->step->program->source,
                            .build_options = launch->step->program->options,
                            .dimensions = 1,
                            .global = {(size_t)items, 1, 1},
                            .local = {(size_t)group, 1, 1}};
}

static tw_argument value_argument(tw_dtype dtype, size_t bytes, const void *data)
{
    return (tw_argument){TW_ARGUMENT_VALUE, .dtype = dtype, .bytes = bytes, .data = data};
}

static tw_argument buffer_argument(const tw_plan *plan, int slot)
{
    if (slot == TWI_CONSTANTS && plan->constant_count)
        return (tw_argument){TW_ARGUMENT_CONSTANTS, .dtype = TW_F32,
                             .bytes = (size_t)plan->constant_count * sizeof(float),
                             .data = plan->constant_values};
    if (slot == TWI_SCRATCH && plan->scratch_bytes)
        return (tw_argument){.kind = TW_ARGUMENT_SCRATCH};
    const twi_tensor *tensor = slot < TWI_SCRATCH ? twi_slot_tensor(&plan->call, slot) : NULL;
    if (!tensor || !tensor->given || !tw_desc_elements(&tensor->desc))
        return (tw_argument){.kind = TW_ARGUMENT_NULL};
    return slot < TWI_OUTPUT ? (tw_argument){TW_ARGUMENT_INPUT, .index = slot}
                             : (tw_argument){TW_ARGUMENT_OUTPUT, .index = slot - TWI_OUTPUT};
}

static void tell_watch(const tw_plan *plan, const twi_launch *launch)
{
    const twi_step *step = launch->step;
    const twi_kernel *kernel = launch->kernel;
    tw_argument arguments[TWI_MAX_ARGUMENTS];
    int count = 0;
    arguments[count++] = value_argument(TW_S64, walk_bytes(step), &launch->walk);
    for (int i = 0; i < kernel->buffers; i++)
        arguments[count++] = buffer_argument(plan, step->operands[i].slot);
    if (launch->geometry_bytes)
        arguments[count++] = value_argument(TW_S64, launch->geometry_bytes, launch->geometry);
    if (launch->staged)
        arguments[count++] = value_argument(TW_S32, sizeof launch->stage, &launch->stage);
    for (const twi_scalar *fixed = &kernel->fixed[count]; count < kernel->fixed_end; fixed++)
        arguments[count++] = value_argument(fixed->dtype, fixed->size, &fixed->value);
    tw_launch_info info = describe(launch);
    info.argument_count = count;
    info.arguments = arguments;
    plan->context->watch(plan->context->watch_user, &info);
}

/* An out-of-order queue gets each launch's event as the next one's wait list. */
static tw_status enqueue(tw_plan *plan, const tw_run_args *args, const twi_binding *binding,
                         bool in_order, tw_error *error)
{
    twi_launch launches[TWI_MAX_LAUNCHES];
    const int count = schedule(plan, args->window, binding, launches);
    plan->launch_count = 0;
    if (!count && (args->event || args->wait_count))
        return TWI_CL(error, clEnqueueMarkerWithWaitList, args->queue, args->wait_count,
                      args->wait_list, args->event);

    tw_status status = TW_OK;
    cl_event previous = NULL;
    for (int i = 0; status == TW_OK && i < count; i++) {
        const tw_launch_info *info = &plan->launches[i];
        plan->launches[plan->launch_count++] = describe(&launches[i]);
        if (plan->context->watch)
            tell_watch(plan, &launches[i]);
        const cl_event *wait_list = previous ? &previous : i ? NULL : args->wait_list;
        const cl_uint wait_count = i ? wait_list != NULL : args->wait_count;
        cl_event done = NULL;
        cl_event *event = i == count - 1 ? args->event : in_order ? NULL : &done;
        status = set_arguments(&launches[i], binding, error);
        if (status == TW_OK)
            status = TWI_CL(error, clEnqueueNDRangeKernel, args->queue, launches[i].kernel->cl, 1,
                            NULL, info->global, info->local, wait_count, wait_list, event);
        if (previous)
            clReleaseEvent(previous);
        previous = done;
    }
    return status;
}

static tw_status run(tw_plan *plan, const tw_run_args *given, tw_error *error)
{
    tw_run_args args;
    twi_binding binding;
    bool in_order = true;
    TWI_TRY(twi_read_sized(&args, sizeof args, given, TWI_SIZE_THROUGH(tw_run_args, scratch_offset),
                           "tw_run_args", error));
    if (plan->dry)
        return twi_invalid(error, "the plan is dry, and can only be rehearsed");
    if (!args.queue)
        args.queue = plan->context->queue;
    TWI_TRY(check_queue(plan->context, &args, &in_order, error));
    TWI_TRY(check_wait_list(plan->context, &args, error));
    TWI_TRY(twi_bind(plan, &args, &binding, error));
    if (args.window)
        TWI_TRY(twi_check_window(&plan->call, args.window, binding.in_place, error));
    return enqueue(plan, &args, &binding, in_order, error);
}

tw_status tw_run(tw_plan *plan, const tw_run_args *args, tw_error *error)
{
    if (!plan || !args)
        return twi_invalid(error, "%s is NULL", plan ? "args" : "plan");
    return twi_in_context(run(plan, args, error), plan->call.info->name, error);
}

static tw_status rehearse(const tw_plan *plan, const tw_box *window, bool in_place,
                          size_t scratch_offset, tw_error *error)
{
    twi_launch launches[TWI_MAX_LAUNCHES];
    const twi_binding binding = {.scratch_offset = plan->scratch_bytes ? scratch_offset : 0,
                                 .in_place = in_place};
    if (!plan->context->watch)
        return twi_invalid(error, "the context has no watch to tell");
    TWI_TRY(twi_check_scratch_offset(binding.scratch_offset, error));
    if (window)
        TWI_TRY(twi_check_window(&plan->call, window, in_place, error));
    const int count = schedule(plan, window, &binding, launches);
    for (int i = 0; i < count; i++)
        tell_watch(plan, &launches[i]);
    return TW_OK;
}

tw_status tw_plan_rehearse(const tw_plan *plan, const tw_box *window, bool in_place,
                           size_t scratch_offset, tw_error *error)
{
    if (!plan)
        return twi_invalid(error, "plan is NULL");
    return twi_in_context(rehearse(plan, window, in_place, scratch_offset, error),
                          plan->call.info->name, error);
}
