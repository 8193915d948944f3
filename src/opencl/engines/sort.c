/* The host's side of kernels/top_k.cl. */
#include <inttypes.h>
#include <string.h>

#include "src/opencl/engines/lines.h"

enum { SOURCE = 3, TARGET };

enum {
    KEPT = 16,
    /* Elements that a work-item picks a small k from, and entries that it merges or writes out. */
    CPU_PICKED = 4096,
    CPU_MERGED = 1024,
    PICKED = 64,
    MERGED = 4
};

#define LONGEST_LINE UINT32_MAX
#define MOST_ELEMENTS (INT64_C(1) << 48) /* strides of 0 make any number from little memory */

struct sorting {
    uint32_t axes;
    int64_t k;
    twi_deal deal;     /* of stage 0 */
    int64_t halves[2]; /* of scratch memory, for the lists of even and odd stages */
};

/* What a stage leaves for each line. */
struct lists {
    int64_t count, length;
};

static struct lists first_lists(const struct sorting *sorting)
{
    return (struct lists){sorting->deal.parts << sorting->deal.lanes_log2,
                          twi_min(sorting->k, KEPT)};
}

static struct lists in_pairs(const struct sorting *sorting, struct lists lists)
{
    return (struct lists){twi_ceil_div(lists.count, 2), twi_min(sorting->k, 2 * lists.length)};
}

static int schedule(const twi_step *step, const tw_box *window, bool in_place,
                    twi_launch launches[])
{
    (void)in_place;
    struct sorting sorting;
    memcpy(&sorting, step->own, sizeof sorting);
    const int64_t merged = step->variant.kind == TW_DEVICE_CPU ? CPU_MERGED : MERGED;
    twi_lay_lines(step, sorting.axes, window, launches);
    launches->staged = true;
    launches->walk.operand[TARGET].offset = sorting.halves[0];
    twi_deal_walk(&launches->walk, sorting.deal);

    struct lists lists = first_lists(&sorting);
    for (int stage = 1;; stage++) {
        const bool last = lists.count == 1;
        struct walk *walk = &launches[stage].walk;
        launches[stage] = launches[0];
        launches[stage].stage = stage;
        walk->operand[SOURCE].offset = sorting.halves[(stage - 1) % 2];
        walk->operand[TARGET].offset = sorting.halves[stage % 2];
        lists = in_pairs(&sorting, lists);
        twi_deal_walk(walk,
                      (twi_deal){0, lists.count * twi_ceil_div(lists.length, merged), merged});
        if (last)
            return stage + 1;
    }
}

static void take_halves(twi_step *step, struct sorting *sorting, int64_t lines)
{
    int64_t most[2] = {0};
    struct lists lists = first_lists(sorting);
    for (int half = 0;; half = !half, lists = in_pairs(sorting, lists)) {
        most[half] = twi_max(most[half], lists.count * lists.length);
        if (lists.count == 1)
            break;
    }
    for (int half = 0; half < 2; half++)
        sorting->halves[half] =
            twi_take_scratch(step->plan, lines * most[half], step->operands[SOURCE].item_bytes)
                .offset;
}

tw_status twi_sort_lines(twi_step *step, uint32_t axes, int64_t k, tw_error *error)
{
    const int entry_bytes = 2 * (int)twi_max(step->operands[0].item_bytes, sizeof(cl_uint));
    for (int half = 0; half < 2; half++)
        twi_add_operand(step, (twi_operand){TWI_SCRATCH, entry_bytes, .parameter = true});
    twi_order_lines(step, axes);
    twi_launch all;
    twi_lay_lines(step, axes, NULL, &all);
    const int64_t length = all.walk.length;
    if (length > LONGEST_LINE || all.walk.rows > MOST_ELEMENTS / length)
        return twi_unsupported(
            error, "x has shape %s; at most %" PRIu32 " along the axis and 2^48 in all are sorted",
            twi_shape_text(&step->plan->call.in[0].desc).chars, LONGEST_LINE);

    step->variant.width = step->variant.gathered = 1;
    twi_define(step, "WIDE", entry_bytes > (int)sizeof(cl_ulong));
    twi_define(step, "KEPT", KEPT);
    step->schedule = schedule;
    step->kernel = (twi_kernel){.name = "top_k", .buffers = SOURCE + 1};
    TWI_TRY(twi_build_step(step, 2, error));

    const int picked = k > KEPT ? KEPT : step->variant.kind == TW_DEVICE_CPU ? CPU_PICKED : PICKED;
    const int lanes_log2 = twi_lanes_log2(&step->variant, length, picked);
    struct sorting sorting = {
        axes, k,
        .deal = {lanes_log2, twi_ceil_div(length, picked << lanes_log2), picked << lanes_log2}};
    take_halves(step, &sorting, all.walk.rows);
    memcpy(step->own, &sorting, sizeof sorting);
    const twi_scalar lists = {sizeof(cl_long), TW_S64,
                              .value.as_long = first_lists(&sorting).count};
    return twi_fix_argument(&step->kernel, 2 + step->kernel.buffers, lists, error);
}
