#include "validation/shrink/draft.h"

#include <stdlib.h>
#include <string.h>

#include "validation/judge/truth.h"
#include "validation/shrink/lists.h"

tw_desc frame_of(const struct test_case *c)
{
    tw_desc frame = {0};
    for (int i = 0; i < c->tensor_count; i++)
        if (is_data_input(c, i) && c->tensors[i].desc.rank > frame.rank)
            frame.rank = c->tensors[i].desc.rank;
    for (int back = 1; back <= frame.rank; back++) {
        int64_t *length = &frame.shape[frame.rank - back];
        *length = 1;
        for (int i = 0; i < c->tensor_count && *length == 1; i++)
            if (is_data_input(c, i) && back <= c->tensors[i].desc.rank)
                *length = c->tensors[i].desc.shape[c->tensors[i].desc.rank - back];
    }
    return tw_desc_dense(c->tensors[0].desc.dtype, frame.rank, frame.shape);
}

int64_t input_elements(const struct test_case *c)
{
    int64_t count = 0;
    for (int i = 0; i < c->info->input_count; i++)
        count += c->tensors[i].given ? tw_desc_elements(&c->tensors[i].desc) : 0;
    return count;
}

bool has_own_shape(const struct test_case *c, int input)
{
    const struct case_tensor *tensor = &c->tensors[input];
    return is_data_input(c, input) ||
           (input < c->info->input_count && tensor->info->role > TW_ROLE_RANGE &&
            tensor->shape.rank != TW_RANK_UNSET);
}

struct draft draft_of(const struct test_case *c)
{
    struct draft draft = {.c = *c};
    const int rank = frame_of(c).rank;
    for (int i = 0; i < c->tensor_count; i++)
        draft.in_frame[i] =
            has_own_shape(c, i) ||
            (i >= c->info->input_count && c->tensors[i].given && c->tensors[i].desc.rank == rank);
    return draft;
}

void draft_free(struct draft *draft)
{
    for (int i = 0; i < draft->owned_count; i++)
        free(draft->owned[i]);
    free(draft->owned);
    *draft = (struct draft){0};
}

static void hold(struct draft *draft, struct elements *list, void *data, int64_t count)
{
    draft->owned = resized(draft->owned, (size_t)draft->owned_count + 1, sizeof *draft->owned);
    draft->owned[draft->owned_count++] = data;
    *list = (struct elements){list->dtype, count, data, .shape = {1, {count}}};
}

static size_t bytes_of(const struct elements *list, int64_t count)
{
    return (size_t)count * tw_dtype_describe(list->dtype)->bytes;
}

const void *draft_replace(struct draft *draft, struct elements *list, int64_t count)
{
    const void *before = list->data;
    hold(draft, list, zeroed(bytes_of(list, count), 1), count);
    return before;
}

void draft_own(struct draft *draft, struct elements *list)
{
    const void *before = draft_replace(draft, list, list->count);
    memcpy(list->data, before, bytes_of(list, list->count));
}

bool draft_freeze(struct draft *draft)
{
    struct test_case *c = &draft->c;
    struct truth truth;
    struct finding finding = {0};
    truth_describe(c, &truth, &finding);
    const bool ok = truth_fill(c, &truth);
    for (int i = 0; ok && i < c->info->input_count; i++) {
        ref_tensor *in = &truth.call.in[i];
        if (!in->type || !ref_count(in))
            continue;
        c->tensors[i].values.dtype = c->tensors[i].desc.dtype;
        hold(draft, &c->tensors[i].values, in->data, ref_count(in));
        in->data = NULL;
        if (c->tensors[i].info->role > TW_ROLE_RANGE) {
            c->tensors[i].dtype = c->tensors[i].desc.dtype;
            c->tensors[i].shape.rank = in->rank;
            memcpy(c->tensors[i].shape.at, in->shape, sizeof in->shape);
        }
    }
    free(finding_close(&finding));
    truth_free(&truth);
    return ok;
}

void draft_thaw(struct draft *draft, enum fill fill)
{
    for (int i = 0; i < draft->c.info->input_count; i++) {
        draft->c.tensors[i].values = (struct elements){0};
        draft->c.tensors[i].fill = fill;
    }
}

/* Where the elements of a cut array come from. An element of the axis is `inner` of the array's. */
struct gather {
    struct cut cut;
    int64_t length, inner;
};

static int64_t source_of(const struct gather *gather, int64_t index)
{
    if (!gather)
        return index;
    const struct cut *cut = &gather->cut;
    const int64_t slice = index / gather->inner, place = slice % cut->count;
    const int64_t from = cut->begin + place + (place < cut->head ? 0 : cut->gap);
    return (slice / cut->count * gather->length + from) * gather->inner + index % gather->inner;
}

static void cut_list(struct draft *draft, struct elements *list, const struct gather *gather)
{
    if (!list->data)
        return;
    ref_type type = tw_dtype_describe(list->dtype);
    const void *before =
        draft_replace(draft, list, list->count / gather->length * gather->cut.count);
    for (int64_t i = 0; i < list->count; i++)
        ref_store(type, list->data, i, ref_load(type, before, source_of(gather, i)));
}

/* Each batch of the first input, which had `elements`, keeps the pair of its first element. */
static void follow_batches(struct draft *draft, int input, int64_t elements,
                           const struct gather *gather)
{
    struct test_case *c = &draft->c;
    struct elements *pairs = &c->tensors[input].values;
    tw_desc descs[REF_MAX_INPUTS], *in[REF_MAX_INPUTS] = {0};
    for (int i = 0; i < c->info->input_count; i++) {
        descs[i] = is_data_input(c, i) ? c->tensors[i].desc : tw_desc_unset();
        in[i] = c->tensors[i].given ? &descs[i] : NULL;
    }
    tw_derive_inputs(&c->op, in, c->info->input_count);
    const int64_t had = pairs->count / 2, has = tw_desc_elements(&descs[input]) / 2;
    if (!pairs->data || had < 1 || has < 1)
        return;
    ref_type type = tw_dtype_describe(pairs->dtype);
    const void *before = draft_replace(draft, pairs, 2 * has);
    for (int64_t i = 0; elements && i < pairs->count; i++) {
        const int64_t first = source_of(gather, i / 2 * (tw_desc_elements(&descs[0]) / has));
        ref_store(type, pairs->data, i,
                  ref_load(type, before, first / (elements / had) * 2 + i % 2));
    }
}

/* Writes down a tensor's new shape, and leaves those that follow from it to the library. */
static void reshape(struct draft *draft, int number, int rank, const int64_t shape[],
                    const struct gather *gather)
{
    struct test_case *c = &draft->c;
    struct case_tensor *tensor = &c->tensors[number];
    const int64_t elements = tw_desc_elements(&tensor->desc);
    tensor->desc = tw_desc_dense(tensor->desc.dtype, rank, shape);
    if (number < c->info->input_count || tensor->shape.rank != TW_RANK_UNSET)
        tensor->shape.rank = rank;
    memcpy(tensor->shape.at, tensor->desc.shape, sizeof tensor->desc.shape);
    for (int i = 0; i < c->tensor_count; i++) {
        if (draft->in_frame[i] || has_own_shape(c, i))
            continue;
        c->tensors[i].shape.rank = TW_RANK_UNSET;
        if (!number && c->tensors[i].info->role == TW_ROLE_RANGE && i < c->info->input_count &&
            c->tensors[i].given)
            follow_batches(draft, i, elements, gather);
    }
}

/* An input's valid region, or the window of the first output. */
static struct ranges *ranges_of(struct test_case *c, int tensor)
{
    return tensor == c->info->input_count + case_first_output(c) ? &c->window
                                                                 : &c->tensors[tensor].valid;
}

static int quantized_axis(const struct case_tensor *tensor)
{
    return !tensor->has_axis ? -1 : tensor->axis + (tensor->axis < 0 ? tensor->desc.rank : 0);
}

static int64_t clamped(int64_t value, int64_t least, int64_t most)
{
    return value < least ? least : value > most ? most : value;
}

/* How many of the places that stay lie before this one. */
static int64_t kept_before(struct cut cut, int64_t place)
{
    place -= cut.begin;
    return clamped(place - clamped(place - cut.head, 0, cut.gap), 0, cut.count);
}

static void cut_tensor(struct draft *draft, int number, int axis, struct cut cut)
{
    struct case_tensor *tensor = &draft->c.tensors[number];
    tw_box *box = &ranges_of(&draft->c, number)->box;
    tw_desc desc = tensor->desc;
    struct gather gather = {cut, desc.shape[axis], 1};
    if (axis == quantized_axis(tensor)) {
        cut_list(draft, &tensor->scales, &gather);
        cut_list(draft, &tensor->zeros, &gather);
    }
    for (int i = axis + 1; i < desc.rank; i++)
        gather.inner *= desc.shape[i];
    cut_list(draft, &tensor->values, &gather);
    box->begin[axis] = kept_before(cut, box->begin[axis]);
    box->end[axis] = kept_before(cut, box->end[axis]);
    desc.shape[axis] = cut.count;
    reshape(draft, number, desc.rank, desc.shape, &gather);
}

/* A vector of parameters goes with the last axis if it is as long, or else with the channels. */
void draft_cut(struct draft *draft, struct axis axis, struct cut cut)
{
    const tw_desc frame = frame_of(&draft->c);
    const bool fits_last = frame.rank && frame.shape[frame.rank - 1] == axis.length;
    for (int i = 0; i < draft->c.tensor_count; i++) {
        const tw_desc *desc = &draft->c.tensors[i].desc;
        const bool per_channel =
            draft->c.tensors[i].info->role >= TW_ROLE_PARAMETER && desc->rank == 1 && !fits_last;
        for (int at = 0; draft->in_frame[i] && at < desc->rank; at++)
            if (desc->shape[at] == axis.length &&
                (axis.back == ANYWHERE || per_channel || axis.back == desc->rank - 1 - at))
                cut_tensor(draft, i, at, cut);
    }
}

static void remove_place(int64_t places[TW_MAX_RANK], int at)
{
    memmove(&places[at], &places[at + 1], (size_t)(TW_MAX_RANK - 1 - at) * sizeof *places);
}

void draft_drop(struct draft *draft, int back)
{
    renumber_axes(&draft->c, frame_of(&draft->c).rank, back);
    for (int i = 0; i < draft->c.tensor_count; i++) {
        struct case_tensor *tensor = &draft->c.tensors[i];
        struct ranges *ranges = ranges_of(&draft->c, i);
        tw_desc desc = tensor->desc;
        const int axis = desc.rank - 1 - back, quantized = quantized_axis(tensor);
        if (!draft->in_frame[i] || axis < 0 || desc.shape[axis] != 1)
            continue;
        tensor->has_axis &= quantized != axis;
        tensor->axis = quantized - (quantized > axis);
        remove_place(desc.shape, axis);
        remove_place(ranges->box.begin, axis);
        remove_place(ranges->box.end, axis);
        ranges->count -= ranges->count > 0;
        reshape(draft, i, desc.rank - 1, desc.shape, NULL);
    }
}

void draft_fold(struct draft *draft, int back)
{
    for (int i = 0; i < draft->c.tensor_count; i++) {
        tw_box *box = &ranges_of(&draft->c, i)->box;
        tw_desc desc = draft->c.tensors[i].desc;
        const int outer = desc.rank - 1 - back, inner = outer + 1;
        if (!draft->in_frame[i] || outer < 0 || !desc.shape[outer])
            continue;
        box->begin[inner] += box->begin[outer] * desc.shape[inner];
        box->end[inner] += (box->end[outer] - 1) * desc.shape[inner];
        desc.shape[inner] *= desc.shape[outer];
        box->begin[outer] = 0;
        box->end[outer] = desc.shape[outer] = 1;
        reshape(draft, i, desc.rank, desc.shape, NULL);
    }
}

static ref_tensor outline_of(const tw_desc *desc)
{
    ref_tensor tensor = {tw_dtype_describe(desc->dtype), .rank = desc->rank};
    memcpy(tensor.shape, desc->shape, sizeof tensor.shape);
    return tensor;
}

void draft_spread(struct draft *draft)
{
    const tw_desc frame = frame_of(&draft->c);
    const ref_tensor to = outline_of(&frame);
    for (int i = 0; i < draft->c.tensor_count; i++) {
        struct case_tensor *tensor = &draft->c.tensors[i];
        struct elements *values = &tensor->values;
        const ref_tensor from = outline_of(&tensor->desc);
        bool same = from.rank == to.rank, spreads = is_data_input(&draft->c, i);
        for (int back = 1; spreads && back <= from.rank; back++) {
            same &= from.shape[from.rank - back] == to.shape[to.rank - back];
            spreads = from.shape[from.rank - back] == to.shape[to.rank - back] ||
                      from.shape[from.rank - back] == 1;
        }
        if (same || !spreads)
            continue;
        const void *before = values->data ? draft_replace(draft, values, ref_count(&to)) : NULL;
        for (int64_t at = 0; before && at < values->count; at++)
            ref_store(from.type, values->data, at,
                      ref_load(from.type, before, ref_source_index(&from, &to, at)));
        tensor->axis = quantized_axis(tensor) + to.rank - from.rank;
        tensor->valid.count = -1;
        reshape(draft, i, to.rank, to.shape, NULL);
    }
}
