/* Filling tensors, and aiming elements at what makes an operator hard: the boundaries of a
 * quantizer, and values close to the other operand's. */
#include <float.h>
#include <string.h>

#include "validation/fill/draw.h"

struct filler {
    const ref_tensor *tensor;
    enum fill fill;
    uint64_t key, seed;
    const ref_tensor *peer;      /* the data input before this one */
    const ref_tensor *quantized; /* an output of this shape that rounds it to steps */
    const ref_tensor *range;     /* an input that cuts each batch of it into 256 bins */
    double neutral;
    int input;
    int64_t terms; /* ref_terms */
};

/* The values origin + k * step, for k from `least` to `most`, are where the result changes. */
struct grid {
    double origin, step, least, most;
};

static bool grid_at(const struct filler *filler, int64_t index, struct grid *grid)
{
    if (filler->quantized) {
        const ref_tensor *y = filler->quantized;
        const double scale = ref_scale_at(y, index), zero = ref_zero_at(y, index);
        *grid = (struct grid){scale / 2, scale, (double)y->type->min - zero - 1,
                              (double)y->type->max - zero};
        return true;
    }
    if (!filler->range)
        return false;
    const ref_tensor *range = filler->range;
    const int64_t batch = index / (ref_count(filler->tensor) / range->shape[0]);
    const double min = ref_decode(range->type, ref_load(range->type, range->data, 2 * batch));
    const double max = ref_decode(range->type, ref_load(range->type, range->data, 2 * batch + 1));
    *grid = min == max ? (struct grid){0, 0x1p-8, 0, 256}
                       : (struct grid){min, (max - min) / 256, 0, 256};
    return isfinite(grid->step);
}

/* A sixteenth more at each end saturates. */
static uint64_t across_grid(const struct grid *grid, struct spot *spot)
{
    const double along = roll_fraction(&spot->own) * 1.125 - 0.0625;
    const double steps = grid->least + along * (grid->most - grid->least);
    return ref_encode(spot->type, grid->origin + steps * grid->step);
}

static uint64_t near_boundary(const struct grid *grid, struct spot *spot)
{
    static const int nudges[] = {0, 0, 0, 1, -1, 1, -1, 2, -2};
    const double inner =
        grid->least + (double)roll_below(&spot->own, (int64_t)(grid->most - grid->least) + 1);
    const double choices[] = {inner,           inner,          inner,      inner, grid->least,
                              grid->least + 1, grid->most - 1, grid->most, 0,     -1};
    const double steps = choices[roll_below(&spot->own, COUNT(choices))];
    return step_from(spot->type, ref_encode(spot->type, grid->origin + steps * grid->step),
                     nudges[roll_below(&spot->own, COUNT(nudges))]);
}

/* The peer's element that this one meets, or one of them, in this tensor's quantization. */
static uint64_t peer_of(const struct filler *filler, int64_t index)
{
    const ref_tensor *peer = filler->peer, *tensor = filler->tensor;
    const int64_t at = ref_source_index(peer, tensor, index);
    const uint64_t bits = ref_load(peer->type, peer->data, at);
    if (!peer->type->is_quantized)
        return bits;
    const double real =
        (ref_decode(peer->type, bits) - ref_zero_at(peer, at)) * ref_scale_at(peer, at);
    return ref_encode(tensor->type,
                      real / ref_scale_at(tensor, index) + ref_zero_at(tensor, index));
}

static uint64_t near_peer(uint64_t peer, struct spot *spot)
{
    ref_type type = spot->type;
    const double value = ref_decode(type, peer);
    switch (roll_below(&spot->own, 8)) {
    case 0:
        return step_from(type, peer, 1);
    case 1:
        return step_from(type, peer, -1);
    case 2:
        return ref_encode(type, -value);
    case 3: /* the length of (n, root of n) is nearly halfway between two integers */
        return ref_encode(type, sqrt(fabs(value)));
    case 4: /* the same but for one bit, which a narrower type may drop */
        return type->storage == TW_BOOL
                   ? peer
                   : peer ^ UINT64_C(1) << roll_below(&spot->own, 8 * (int64_t)type->bytes);
    default:
        return peer;
    }
}

/* Every value in turn. A type with too many values takes the stretch that the seed counts to. A
 * second operand takes them in another order, one further on in each round, so that in the end it
 * has met the first in every pair. */
static void fill_exhaustively(const struct filler *filler)
{
    const ref_tensor *tensor = filler->tensor;
    const int bits = tensor->type->storage == TW_BOOL ? 1 : 8 * (int)tensor->type->bytes;
    const int64_t count = ref_count(tensor);
    const uint64_t first = bits > 16 ? filler->seed * (uint64_t)count : 0;
    for (int64_t index = 0; index < count; index++) {
        uint64_t number = first + (uint64_t)index;
        if (filler->peer)
            number = number * UINT64_C(0x9e3779b97f4a7c15) + (bits > 16 ? 0 : number >> bits);
        ref_store(tensor->type, tensor->data, index, number & UINT64_MAX >> (64 - bits));
    }
}

static uint64_t element_at(const struct filler *filler, int64_t index, struct spot *spot)
{
    if (filler->terms >= 0)
        return draw_factor(filler->fill, filler->input, filler->terms, spot);
    struct grid grid;
    /* An offset of its own would put all the data outside a range that has another. */
    const bool spans =
        filler->fill == FILL_UNIFORM || (filler->fill == FILL_OFFSET && filler->range);
    if (spans && grid_at(filler, index, &grid))
        return across_grid(&grid, spot);
    if (filler->fill == FILL_EDGES && filler->peer && roll(&spot->own) & 1)
        return near_peer(peer_of(filler, index), spot);
    if (filler->fill == FILL_EDGES && grid_at(filler, index, &grid) && roll_below(&spot->own, 4))
        return near_boundary(&grid, spot);
    return draw(filler->fill, spot);
}

static void fill_data(const struct filler *filler)
{
    const ref_tensor *tensor = filler->tensor;
    const int64_t count = ref_count(tensor),
                  length = tensor->rank ? tensor->shape[tensor->rank - 1] : 1;
    for (int64_t index = 0, row = 0; index < count; row++) {
        const uint64_t row_key = random_at(~filler->key, (uint64_t)row);
        for (int64_t column = 0; column < length; column++, index++) {
            struct spot spot = {tensor->type,
                                row,
                                column,
                                length,
                                ref_zero_at(tensor, index),
                                {random_at(filler->key, (uint64_t)index), 0},
                                row_key,
                                filler->key,
                                filler->neutral};
            ref_store(tensor->type, tensor->data, index, element_at(filler, index, &spot));
        }
    }
}

static void fill_range(const struct filler *filler)
{
    static const double hard[][2] = {{-1, 1},
                                     {0, 255},
                                     {3, 3},
                                     {0, 0},
                                     {-0.0, 0},
                                     {1, -1},
                                     {-FLT_MAX, FLT_MAX},
                                     {-3e38, 1e38},
                                     {0, FLT_MAX},
                                     {0, FLT_TRUE_MIN},
                                     {-1e-39, 2e-39},
                                     {1, 1 + 0x1p-23},
                                     {0, INFINITY},
                                     {-INFINITY, 0},
                                     {NAN, 1},
                                     {0, NAN},
                                     {INFINITY, INFINITY},
                                     {0.1, 0.7},
                                     {-1000, -999},
                                     {0, 3}};
    const ref_tensor *range = filler->tensor;
    ref_type type = range->type;
    for (int64_t row = 0; row < range->shape[0]; row++) {
        struct spot spot = {type,
                            row,
                            0,
                            2,
                            0,
                            {random_at(filler->key, (uint64_t)row), 0},
                            random_at(~filler->key, (uint64_t)row),
                            filler->key,
                            0};
        const enum fill fill = filler->fill <= FILL_CONSTANT ? filler->fill : FILL_UNIFORM;
        const double a = ref_decode(type, draw(fill, &spot));
        const double b = ref_decode(type, draw(fill, &spot));
        const double drawn[] = {a < b ? a : b, a < b ? b : a};
        const uint64_t turn = (filler->key % COUNT(hard) + (uint64_t)row) % COUNT(hard);
        const double *ends = fill == FILL_EDGES ? hard[turn] : drawn;
        for (int end = 0; end < 2; end++)
            ref_store(type, range->data, 2 * row + end, ref_encode(type, ends[end]));
    }
}

/* Those of a user's own operator need not broadcast. */
static bool shapes_meet(const ref_tensor *a, const ref_tensor *b)
{
    bool meet = true;
    for (int back = 1; back <= a->rank && back <= b->rank; back++) {
        const int64_t first = a->shape[a->rank - back], second = b->shape[b->rank - back];
        meet &= first == second || first == 1 || second == 1;
    }
    return meet;
}

static struct filler filler_for(const struct test_case *c, const ref_call *call, int input)
{
    const ref_tensor *tensor = &call->in[input], *y = &call->out[0].tensor;
    const uint64_t key =
        random_at(random_at(c->seed, MAX_TENSORS + (uint64_t)input), (uint64_t)ref_count(tensor));
    struct filler filler = {tensor,
                            c->tensors[input].fill,
                            key,
                            c->seed,
                            .neutral = c->tensors[input].info->neutral,
                            .input = input,
                            .terms = ref_terms(call)};
    if (is_data_input(c, input) && tensor->type->is_float && y->type && y->type->is_quantized &&
        ref_count(y) == ref_count(tensor))
        filler.quantized = y;
    for (int other = 0; other < c->info->input_count; other++) {
        const ref_tensor *in = &call->in[other];
        if (!in->type || !ref_count(in))
            continue;
        if (c->tensors[other].info->role == TW_ROLE_RANGE)
            filler.range = in;
        else if (other < input && is_data_input(c, other) && is_data_input(c, input) &&
                 in->type == tensor->type && shapes_meet(in, tensor))
            filler.peer = in;
    }
    return filler;
}

static void fill_by_role(const struct test_case *c, tw_role role, const struct filler *filler)
{
    const ref_tensor *tensor = filler->tensor;
    if (role == TW_ROLE_RANGE)
        fill_range(filler);
    else if (role == TW_ROLE_INDICES)
        fill_indices(c, tensor, filler->fill, filler->key);
    else if (filler->fill == FILL_EXHAUSTIVE)
        fill_exhaustively(filler);
    else
        fill_data(filler);
    for (int64_t i = role == TW_ROLE_VARIANCE ? ref_count(tensor) : 0; i-- > 0;) {
        const double value = ref_decode(tensor->type, ref_load(tensor->type, tensor->data, i));
        ref_store(tensor->type, tensor->data, i, ref_encode(tensor->type, fabs(value)));
    }
}

/* The data comes last, as it is aimed at the others. */
void fill_inputs(const struct test_case *c, ref_call *call)
{
    for (int data = 0; data < 2; data++)
        for (int i = 0; i < c->info->input_count; i++) {
            const struct case_tensor *tensor = &c->tensors[i];
            if (!tensor->given || (tensor->info->role == TW_ROLE_DATA) != data)
                continue;
            const struct filler filler = filler_for(c, call, i);
            if (tensor->values.data)
                memcpy(call->in[i].data, tensor->values.data,
                       (size_t)tensor->values.count * call->in[i].type->bytes);
            else
                fill_by_role(c, tensor->info->role, &filler);
        }
}
