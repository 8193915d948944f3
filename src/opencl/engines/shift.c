/* The host's side of kernels/shift.cl. */
#include "src/opencl/engines/shared.h"

enum { Y = 1, CPU_UNROLL = 4 };

/* Whether the kernel may have to start a row before its first column, to be aligned in y. */
static bool is_skewed(const twi_step *step, const struct walk *walk)
{
    return step->variant.aligned &&
           !twi_rows_start_aligned(walk, Y, walk->begin, step->variant.width);
}

static int schedule(const twi_step *step, const tw_box *window, bool in_place,
                    twi_launch launches[])
{
    if (in_place && !step->shift_by)
        return 0;
    struct walk *walk = &launches->walk;
    twi_lay_rows(step, window, launches);
    const int64_t span =
        walk->end - walk->begin + is_skewed(step, walk) * (step->variant.width - 1);
    twi_deal deal = twi_usual_deal(&step->variant, span);
    /* No barrier reaches across groups, so in place a row is one part. */
    if (in_place)
        deal = (twi_deal){deal.lanes_log2, 1,
                          twi_round_up(span, twi_tile(&step->variant, deal.lanes_log2))};
    twi_deal_walk(walk, deal);
    return 1;
}

tw_status twi_shift_rows(twi_step *step, int64_t by, bool has_zeros, tw_error *error)
{
    step->shift_by = twi_min(by, step->shape[step->rank - 1]);
    twi_add_long(step, step->shift_by);
    twi_add_int(step, has_zeros);
    /* The kernel finds the limits of each tile, which for one vector costs a CPU more than moving
     * it. */
    if (step->variant.kind == TW_DEVICE_CPU)
        twi_prefer(step, TW_KNOB_UNROLL, CPU_UNROLL);
    twi_order_axes(step, 0, NULL);
    step->schedule = schedule;
    step->kernel = (twi_kernel){.name = "shift", .buffers = step->operand_count};
    return twi_build_step(step, 0, error);
}
