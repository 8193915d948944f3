/* max_pool and average_pool. The global ones are among the reductions. */
#include "src/ops/pooling.h"

#include "src/opencl/engines/pool_tiles.h"
#include "src/opencl/engines/resample.h"

extern const char twi_source_pool[], twi_source_pool_rows[];

enum { FIRST_SPATIAL = 2, MOST_SLID_TAPS = 32 };

/* The kernels always have three spatial axes, of which the first may be stand-ins. */
static void add_slides(twi_step *step, const twi_sliding *sliding)
{
    const tw_desc *x = &step->plan->call.in[0].desc;
    const twi_slide stand_in = {.in = 1, .kernel = 1, .dilation = 1};
    /* Every window of an empty x is empty, however many rows it spans, so one tap will do. */
    const bool empty = !tw_desc_elements(x);
    for (int i = sliding->axes - TW_MAX_SPATIAL; i < sliding->axes; i++) {
        const twi_slide *slide = i < 0 ? &stand_in : &sliding->at[i];
        twi_add_counter(step, FIRST_SPATIAL + i, -slide->before, slide->stride);
        twi_add_long(step, slide->in);
        twi_add_long(step, slide->in > 1 ? x->strides[FIRST_SPATIAL + i] : 0);
        twi_add_int(step, empty ? 1 : (int32_t)slide->kernel);
        twi_add_int(step, (int32_t)slide->dilation);
        twi_add_int(step, (int32_t)slide->after);
    }
}

/* Whether kernels/pool_rows.cl can take the call. */
static bool slides_along_rows(const twi_step *step, const twi_slide *last)
{
    const twi_call *call = &step->plan->call;
    const int axis = step->rank - 1;
    return step->variant.width > 1 && !call->out[1].given && step->order[0] == axis &&
           call->in[0].desc.strides[axis] == 1 && last->stride <= 2 && last->dilation == 1 &&
           last->kernel <= MOST_SLID_TAPS && last->before < last->kernel;
}

/* Before this element of the buffer, the widest vector may start whatever the length of its row. */
static int64_t safe_start(const tw_desc *x, const twi_sliding *sliding)
{
    int64_t safe = tw_desc_bytes(x) / (int64_t)twi_item_bytes(x) - TWI_WIDEST_VECTOR;
    for (int i = 0; safe > 0 && i < sliding->axes - 1; i++) {
        const twi_slide *slide = &sliding->at[i];
        safe -= twi_min((slide->kernel - 1) * slide->dilation, slide->in - 1) *
                x->strides[FIRST_SPATIAL + i];
    }
    return twi_max(safe, 0);
}

/* `flag` is count_include_pad, or storage_order. */
static tw_status plan_pool(tw_plan *plan, bool averages, int64_t flag, tw_error *error)
{
    const twi_call *call = &plan->call;
    const tw_desc *x = &call->in[0].desc;
    const bool indexed = call->out[1].given;
    twi_sliding sliding;
    TWI_TRY(twi_slide_pool(call, &sliding, error));
    const bool scales = averages ? twi_is_quantized(x) : twi_requantizes(call);
    const twi_pooling pooling = {sliding, averages, averages && flag, scales};
    if (twi_pools_in_tiles(plan, &pooling))
        return twi_pool_tiles(plan, &pooling, error);

    twi_step *step =
        twi_add_resampling(plan, twi_source_pool, twi_spatial_axes(call), false, scales);
    twi_define(step, "AVERAGE", averages);
    add_slides(step, &sliding);
    twi_add_int(step, (int32_t)flag);

    const twi_slide *last = &sliding.at[sliding.axes - 1];
    if (slides_along_rows(step, last)) {
        step->source = twi_source_pool_rows;
        twi_add_int(step, (int32_t)last->before);
        twi_add_long(step, safe_start(x, &sliding));
        return twi_build_resampling(step, "pool_rows", true, error);
    }
    twi_define(step, "INDEXED", indexed);
    if (indexed) {
        twi_add_counter(step, 1, 0, 1);
        step->operands[step->operand_count - 1].strides[0] = x->shape[1];
    }
    return twi_build_resampling(step, "pool", twi_shares_taps(step) && !indexed, error);
}

tw_status twi_plan_max_pool(tw_plan *plan, tw_error *error)
{
    return plan_pool(plan, false, plan->call.op.max_pool.storage_order, error);
}

tw_status twi_plan_average_pool(tw_plan *plan, tw_error *error)
{
    return plan_pool(plan, true, plan->call.op.average_pool.count_include_pad, error);
}
