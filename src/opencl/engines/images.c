#include "src/opencl/engines/images.h"

#include "src/opencl/engines/shared.h"

/* A work-item of the CPU's variant may take a whole part or tile one pixel at a time, and Rusticl
 * allows it 65,535 turns (docs/reproducers/long_loop.c). */
enum { MOST_TURNS = 256, TILE_PIXELS = 32768, MOST_TILE_ROWS = 1024, CLEARED_BINS = 4096 };

enum { CLEARS, COUNTS }; /* the stages of kernels/histogram.cl */

/* The walk that kernels/engines/images.cl describes. Its rows are as yet whole images. */
static void lay_images(const twi_step *step, const tw_box *box, twi_launch *launch)
{
    *launch = (twi_launch){.step = step, .kernel = &step->kernel, .walk.rows = 1};
    struct walk *walk = &launch->walk;
    for (int axis = step->rank - 1; axis >= 0; axis--) {
        const bool counts_images = axis < step->rank - 2;
        const int64_t length = box->end[axis] - box->begin[axis];
        for (int i = 0; i < step->operand_count; i++) {
            const twi_operand *operand = &step->operands[i];
            walk->operand[i].stride[walk->rank] = operand->strides[axis];
            if (counts_images)
                walk->operand[i].offset += box->begin[axis] * operand->strides[axis];
        }
        walk->shape[walk->rank++] = length;
        walk->rows *= counts_images ? length : 1;
    }
    for (int i = 0; i < step->operand_count; i++)
        walk->operand[i].offset += step->operands[i].offset;
    walk->row_axes = 1;
    walk->length = walk->shape[0];
    walk->first_row = box->begin[step->rank - 2];
    walk->begin = box->begin[step->rank - 1];
    walk->end = box->end[step->rank - 1];
}

static int schedule_bands(const twi_step *step, const tw_box *window, bool in_place,
                          twi_launch launches[])
{
    (void)in_place;
    struct walk *walk = &launches->walk;
    lay_images(step, window, launches);
    walk->rows *= twi_ceil_div(walk->shape[1], step->own[0]);
    twi_deal_walk(walk, twi_usual_deal(&step->variant, walk->length));
    return 1;
}

/* A band's rows give a GPU its loads in flight, so it takes one vector of each at a time. */
tw_status twi_map_images(twi_step *step, const char *kernel, int band, tw_error *error)
{
    step->variant.unroll = 1;
    step->variant.turns = (int)twi_min(step->variant.turns, MOST_TURNS);
    step->own[0] = band;
    twi_define(step, "BAND", band);
    step->schedule = schedule_bands;
    step->kernel = (twi_kernel){.name = kernel, .buffers = step->operand_count};
    return twi_build_step(step, 0, error);
}

struct tile {
    int64_t rows, columns;
};

static struct tile tile_of(const twi_step *step)
{
    const int64_t columns = twi_min(twi_max(step->shape[step->rank - 1], 1), TILE_PIXELS);
    return (struct tile){twi_min(TILE_PIXELS / columns, MOST_TILE_ROWS), columns};
}

/* The window is one of y: of its images, and then of their bins. A part is a whole group's. */
static int schedule_tiles(const twi_step *step, const tw_box *window, bool in_place,
                          twi_launch launches[])
{
    (void)in_place;
    const int last = step->rank - 2, lanes_log2 = __builtin_ctz((unsigned)step->variant.group);
    tw_box images = *window;
    for (int axis = last; axis < step->rank; axis++) {
        images.begin[axis] = 0;
        images.end[axis] = step->shape[axis];
    }
    twi_launch launch;
    struct walk *walk = &launch.walk;
    lay_images(step, &images, &launch);
    launch.staged = true;
    walk->begin = window->begin[last];
    walk->end = window->end[last];

    launch.stage = CLEARS;
    twi_deal_walk(walk, (twi_deal){lanes_log2, twi_ceil_div(walk->end - walk->begin, CLEARED_BINS),
                                   CLEARED_BINS});
    launches[0] = launch;
    launches[0].walk.shape[1] = 1; /* the kernel divides by it, and an image may have no rows */

    const struct tile tile = tile_of(step);
    const int64_t tiles =
        twi_ceil_div(walk->shape[0], tile.columns) * twi_ceil_div(walk->shape[1], tile.rows);
    launch.stage = COUNTS;
    twi_deal_walk(walk, (twi_deal){lanes_log2, tiles, tile.columns});
    launches[1] = launch;
    return tiles ? 2 : 1;
}

tw_status twi_count_pixels(twi_step *step, tw_error *error)
{
    twi_add_int(step, (int32_t)tile_of(step).rows);
    step->schedule = schedule_tiles;
    step->kernel = (twi_kernel){.name = "histogram", .buffers = step->operand_count};
    return twi_build_step(step, 1, error);
}
