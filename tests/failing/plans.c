#include "tests/failing/plans.h"

#include "validation/support/memory.h"
#include "validation/support/path.h"

/* The trace of a run whose event tells that the device gave up. */
enum { GAVE_UP = 1 };

const struct test_case *case_of(const char *line)
{
    static struct test_case *volatile kept[16];
    static int count;
    struct problem problem;
    ck_assert_int_lt(count, COUNT(kept));
    struct test_case *c = kept[count++] = zeroed(1, sizeof *c);
    ck_assert_msg(case_from_line(line, c, &problem) && case_check(c, &problem), "%s", problem.text);
    return c;
}

tw_context *attempt_open(const char *device, tw_context_options options)
{
    tw_context *context = NULL;
    options.size = sizeof options;
    ATTEMPT(tw_context_open(device, &options, &context, &error), !context);
    return context;
}

tw_plan *attempt_configure(tw_context *context, const struct test_case *c, const char *variant,
                           const tw_knobs *knobs)
{
    const tw_plan_options options = {sizeof options, variant, .knobs = knobs};
    const int inputs = c->info->input_count;
    tw_desc descs[MAX_TENSORS], before[MAX_TENSORS], *given[MAX_TENSORS] = {0};
    tw_plan *plan = NULL;
    memset(descs, 0, sizeof descs);
    for (int i = 0; i < c->tensor_count; i++)
        if (c->tensors[i].given)
            *(given[i] = &descs[i]) = c->tensors[i].desc;
    /* So that a success would have something to write. */
    if (c->op.code == TW_COPY)
        descs[inputs].dtype = TW_DTYPE_UNSET;
    memcpy(before, descs, sizeof before);
    ATTEMPT(tw_configure_with(context, &c->op, (const tw_desc *const *)given, inputs,
                              given + inputs, c->info->output_count, &options, &plan, &error),
            !plan && !memcmp((char *)descs, (char *)before, sizeof before));
    return plan;
}

static cl_mem new_part(cl_context cl, size_t bytes)
{
    const cl_buffer_region region = {0, bytes};
    if (!bytes)
        return NULL;
    cl_mem whole = clCreateBuffer(cl, CL_MEM_READ_WRITE, bytes, NULL, NULL);
    cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
    clReleaseMemObject(whole);
    return part;
}

uint64_t attempt_run(tw_context *context, tw_plan *plan, const struct test_case *c)
{
    cl_context cl = tw_context_cl(context);
    cl_mem buffers[MAX_TENSORS + 1] = {[MAX_TENSORS] = new_part(cl, tw_plan_scratch_bytes(plan))};
    for (int i = 0; i < c->tensor_count; i++)
        if (c->tensors[i].given)
            buffers[i] = new_part(cl, (size_t)tw_desc_bytes(&c->tensors[i].desc));
    cl_command_queue queue =
        clCreateCommandQueue(cl, NULL, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    cl_event gate = NULL, done = NULL;
    clEnqueueMarkerWithWaitList(queue, 0, NULL, &gate);
    const tw_run_args args = {.size = sizeof args,
                              .inputs = buffers,
                              .outputs = buffers + c->info->input_count,
                              .window = c->window.count < 0 ? NULL : &c->window.box,
                              .queue = queue,
                              .wait_count = 1,
                              .wait_list = &gate,
                              .event = &done,
                              .scratch = buffers[MAX_TENSORS]};
    const long allocations = turns->allocations, made = mock_buffers_made;
    ATTEMPT((mock_trace = 0, tw_run(plan, &args, &error)), !done);
    require(turns->allocations == allocations && mock_buffers_made == made, "tw_run allocates");
    const bool completed = !clWaitForEvents(1, &done);
    clReleaseEvent(done);
    clReleaseEvent(gate);
    clReleaseCommandQueue(queue);
    for (int i = 0; i < COUNT(buffers); i++)
        if (buffers[i])
            clReleaseMemObject(buffers[i]);
    return completed ? mock_trace : GAVE_UP;
}

static uint64_t right_trace(const char *device, const struct test_case *c, const tw_plan *like)
{
    tw_context *context = attempt_open(device, (tw_context_options){.no_cache = true});
    tw_plan *plan = attempt_configure(context, c, tw_plan_variant(like), tw_plan_knobs(like));
    const uint64_t trace = attempt_run(context, plan, c);
    WATCH(tw_plan_release(plan));
    WATCH(tw_context_release(context));
    return trace;
}

void use_plan(tw_context *context, const struct test_case *c)
{
    static const char *usual = "";
    tw_plan *plan = attempt_configure(context, c, NULL, NULL);
    const uint64_t trace = attempt_run(context, plan, c);
    const bool spared = spare(true);
    require(trace == right_trace(tw_context_device(context)->name, c, plan) ||
                (trace == GAVE_UP && turns->failures),
            "%s", case_line(c));
    tw_plan *later = attempt_configure(context, c, NULL, NULL);
    if (!turns->doom.number)
        usual = tw_plan_variant(later);
    require(!strcmp(tw_plan_variant(later), usual), "%s for %s", tw_plan_variant(later), usual);
    WATCH(tw_plan_release(later));
    spare(spared);
    WATCH(tw_plan_release(plan));
}

void open_and_use(const void *user)
{
    const struct use *use = user;
    if (use->cold)
        remove_folder("cache");
    const bool spared = spare(use->plain_open);
    tw_context *context = attempt_open(use->device, use->options);
    spare(spared);
    *logged = 0;
    use_plan(context, use->c);
    WATCH(tw_context_release(context));
}
