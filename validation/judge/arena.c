#include "validation/judge/arena.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "validation/judge/box.h"
#include "validation/judge/interval.h"
#include "validation/kernel/call.h"
#include "validation/support/random.h"

/* Prime, so that a stray copy of padding seldom lands on its own value. */
enum { PATTERN_LENGTH = 61 };

/* The outer bytes of a guard. */
enum { FAR_END = 256 };

ref_type arena_type(const struct arena *arena, int slot)
{
    return tw_dtype_describe(slot >= SCRATCH ? TW_F32 : arena->descs[slot].dtype);
}

const char *arena_name(const struct arena *arena, int slot)
{
    return slot < SCRATCH    ? arena->c->tensors[slot].info->name
           : slot == SCRATCH ? "scratch"
                             : arena->c->kernel->scratch[slot - SCRATCH - 1].name;
}

bool arena_is_cleared(const struct arena *arena, int slot)
{
    const struct user_kernel *kernel = arena->c->kernel;
    return kernel && (slot > SCRATCH ? kernel->scratch[slot - SCRATCH - 1].cleared
                                     : kernel->cleared >> slot & 1);
}

static void plan_slot(struct arena *arena, int slot, int home, size_t bytes)
{
    struct allocation *allocation = arena->memory.of[slot] = &arena->allocations[home];
    allocation->guard = arena->c->kernel && slot != SCRATCH ? KERNEL_GUARD_BYTES : GUARD_BYTES;
    bytes += 2 * allocation->guard;
    allocation->size = home == slot || bytes > allocation->size ? bytes : allocation->size;
}

static void plan_for_kernel(struct arena *arena)
{
    const struct test_case *c = arena->c;
    struct kernel_call call;
    struct problem checked_before;
    for (int i = 0; i < c->tensor_count; i++)
        if (arena->memory.of[i])
            arena->memory.of[i]->origin = (size_t)(arena->descs[i].offset - kernel_offset(c, i)) *
                                          arena_type(arena, i)->bytes;
    kernel_call_make(c, &call, &checked_before);
    for (int i = 0, slot = SCRATCH + 1; i < c->kernel->scratch_count; i++, slot++) {
        plan_slot(arena, slot, slot, call.scratch_bytes[i]);
        arena->allocations[slot].origin = arena->allocations[slot].guard;
    }
    kernel_call_free(&call);
}

void arena_plan(struct arena *arena, const struct test_case *c)
{
    *arena = (struct arena){.c = c,
                            .job = {c->op, c->info->input_count, c->info->output_count, .c = c,
                                    .no_workarounds = c->no_workarounds, .no_tails = c->no_tails},
                            .memory.window = c->window.count < 0 ? NULL : &c->window.box};
    for (int i = 0; i < c->tensor_count; i++) {
        if (!c->tensors[i].given)
            continue;
        arena->descs[i] = c->tensors[i].desc;
        arena->job.descs[i] = &arena->descs[i];
        if (!c->described)
            continue;
        const size_t item = arena_type(arena, i)->bytes;
        const bool shares =
            c->in_place != TW_NOT_IN_PLACE && i == c->info->input_count + case_first_output(c);
        plan_slot(arena, i, shares ? c->in_place : i, (size_t)c->tensors[i].extent * item);
        arena->descs[i].offset += (int64_t)(arena->memory.of[i]->guard / item);
    }
    if (c->kernel)
        plan_for_kernel(arena);
}

/* What a stray read finds. A NaN spoils a sum but fmax drops it, so half the cases have huge
 * numbers. The NaN is a signalling one, which comes out of any arithmetic changed. */
static uint64_t trap_value(ref_type type, bool nan, uint64_t random)
{
    if (type->storage == TW_BOOL)
        return UINT8_MAX ^ (random & 7);
    if (!type->is_float)
        return (uint64_t)(random & 1 && type->min ? type->min : type->max) ^ (random >> 1 & 7);
    const int64_t infinity = (int64_t)ref_encode(type, INFINITY);
    const int64_t noise = 1 + (int64_t)(random >> 1) % ((1 << (ref_fraction_bits(type) - 1)) - 1);
    const int64_t magnitude = nan ? infinity + noise : infinity - noise;
    return ref_from_ordinal(type, random & 1 ? -magnitude : magnitude);
}

static bool pad(struct arena *arena, int slot, bool is_read)
{
    ref_type type = arena_type(arena, slot);
    const size_t size = arena->allocations[slot].size;
    unsigned char *bytes = arena->before[slot] = malloc(size);
    arena->allocations[slot].bytes = malloc(size);
    if (!bytes || !arena->allocations[slot].bytes)
        return false;
    const uint64_t of_case = random_at(arena->c->seed, (uint64_t)arena->c->tensors[0].extent);
    for (int i = 0; i < PATTERN_LENGTH; i++) {
        const uint64_t random = random_at(of_case + (uint64_t)slot, (uint64_t)i);
        /* No byte of an output's padding is 0, 1 or 255, which are the likeliest stray writes. */
        const uint64_t odd_bytes =
            (random & UINT64_C(0xbfbfbfbfbfbfbfbf)) | UINT64_C(0x1010101010101010);
        ref_store(type, bytes, i, is_read ? trap_value(type, of_case & 1, random) : odd_bytes);
    }
    for (size_t done = PATTERN_LENGTH * type->bytes; done < size; done *= 2)
        memcpy(bytes + done, bytes, done < size - done ? done : size - done);
    return true;
}

static void poison(const tw_desc *desc, const ref_tensor *right, bool cleared, void *buffer)
{
    const tw_box all = box_whole(desc);
    FOR_EACH_ROW (row, desc, &all)
        for (int64_t i = 0; i < row.length; i++)
            ref_store(right->type, buffer, row.laid + i * row.step,
                      cleared ? 0
                              : poison_for(right->type,
                                           ref_load(right->type, right->data, row.dense + i)));
}

bool arena_fill(struct arena *arena, const struct truth *truth)
{
    const int inputs = arena->job.input_count;
    for (int i = 0; i < MAX_TENSORS; i++) {
        if (!arena->allocations[i].size)
            continue;
        if (!pad(arena, i, i < inputs))
            return false;
        if (truth && i < inputs)
            tw_desc_unpack(&arena->descs[i], truth->call.in[i].data, arena->before[i]);
        else if (truth && truth->call.out[i - inputs].tensor.data)
            poison(&arena->descs[i], &truth->call.out[i - inputs].tensor,
                   arena_is_cleared(arena, i), arena->before[i]);
    }
    for (int slot = SCRATCH + 1; slot < SLOT_COUNT && arena->memory.of[slot]; slot++) {
        if (!pad(arena, slot, true))
            return false;
        if (arena_is_cleared(arena, slot))
            memset(arena->before[slot] + arena->allocations[slot].guard, 0,
                   arena->allocations[slot].size - 2 * arena->allocations[slot].guard);
    }
    return true;
}

static void free_slot(struct arena *arena, int slot)
{
    free(arena->allocations[slot].bytes);
    free(arena->before[slot]);
    arena->allocations[slot] = (struct allocation){0};
    arena->before[slot] = NULL;
    arena->memory.of[slot] = NULL;
}

bool arena_reset(struct arena *arena, size_t scratch_bytes)
{
    free_slot(arena, SCRATCH);
    if (scratch_bytes) {
        plan_slot(arena, SCRATCH, SCRATCH, scratch_bytes);
        if (!pad(arena, SCRATCH, true))
            return false;
    }
    for (int i = 0; i < SLOT_COUNT; i++)
        if (arena->before[i])
            memcpy(arena->allocations[i].bytes, arena->before[i], arena->allocations[i].size);
    return true;
}

tw_box arena_window(const struct arena *arena, int tensor)
{
    const tw_desc *first = &arena->descs[arena->job.input_count + case_first_output(arena->c)];
    const tw_box *window = arena->memory.window;
    tw_box box = box_whole(&arena->descs[tensor]);
    /* An axis that is whole in the first output is whole in the others, whatever their lengths. */
    for (int axis = 0; window && axis < first->rank; axis++)
        if (window->end[axis] - window->begin[axis] != first->shape[axis]) {
            box.begin[axis] = window->begin[axis];
            box.end[axis] = window->end[axis];
        }
    return box;
}

static void undo_results(struct arena *arena, int tensor)
{
    ref_type type = arena_type(arena, tensor);
    const struct allocation *home = arena->memory.of[tensor];
    const unsigned char *before = arena->before[home - arena->allocations];
    const tw_box window = arena_window(arena, tensor);
    FOR_EACH_ROW (row, &arena->descs[tensor], &window) {
        const int64_t run = row.step == 1 ? row.length : 1;
        for (int64_t i = 0; i < row.length; i += run) {
            const size_t at = (size_t)(row.laid + i * row.step) * type->bytes;
            memcpy(home->bytes + at, before + at, (size_t)run * type->bytes);
        }
    }
}

/* Finds the last element that lies at or before a place in the buffer, and returns how far before.
 * A case's strides are never interleaved, so the largest goes first. */
static int64_t find_element(const tw_desc *desc, int64_t place, int64_t index[])
{
    place -= desc->offset;
    for (uint32_t left = (1U << desc->rank) - 1; left;) {
        int next = __builtin_ctz(left);
        for (int axis = next; axis < desc->rank; axis++)
            if (left >> axis & 1 && desc->strides[axis] > desc->strides[next])
                next = axis;
        left ^= 1U << next;
        index[next] = place / desc->strides[next];
        if (index[next] >= desc->shape[next])
            index[next] = desc->shape[next] - 1;
        place -= index[next] * desc->strides[next];
    }
    return place;
}

static void explain_change(const struct arena *arena, int slot, size_t first, size_t count,
                           bool refused, struct finding *finding)
{
    const char *name = slot == SCRATCH ? "the scratch memory" : arena_name(arena, slot);
    const int64_t place = (int64_t)(first / arena_type(arena, slot)->bytes);
    const tw_desc *desc = slot >= SCRATCH ? NULL : &arena->descs[slot];
    const bool in_guard = first < arena->allocations[slot].guard ||
                          first >= arena->allocations[slot].size - arena->allocations[slot].guard;
    const bool after_first = desc && tw_desc_elements(desc) && place >= desc->offset;
    int64_t index[TW_MAX_RANK] = {0};
    const int64_t past = after_first ? find_element(desc, place, index) : -1;
    const bool overwritten = slot >= arena->job.input_count || slot == arena->c->in_place;
    FILE *stream = finding_stream(finding, "a stray write in or near", name);

    if (in_guard)
        fprintf(stream, "a write into the guard %s %s",
                first < arena->allocations[slot].guard ? "before" : "after", name);
    else if (!desc)
        fprintf(stream, "a write to %s", name);
    else if (past)
        fprintf(stream, "a write into the padding of %s", name);
    else if (!overwritten)
        fprintf(stream, "the input %s was changed", name);
    else
        fprintf(stream, "a write to %s %s", name,
                refused ? "by a run that was refused" : "outside the window");
    fprintf(stream, "\n%zu %s; the first is ", count, count == 1 ? "byte differs" : "bytes differ");
    if (!after_first) {
        fprintf(stream, "byte %td from the start\n",
                (ptrdiff_t)(first - arena->allocations[slot].guard));
        return;
    }
    if (past)
        fprintf(stream, "%" PRId64 " element%s past ", past, past == 1 ? "" : "s");
    fprintf(stream, "%s%s[", past ? "" : "in ", name);
    for (int axis = 0; axis < desc->rank; axis++)
        fprintf(stream, "%s%" PRId64, axis ? ", " : "", index[axis]);
    fputs("]\n", stream);
}

void arena_check(struct arena *arena, bool refused, struct finding *finding)
{
    for (int i = arena->job.input_count; !refused && i < MAX_TENSORS; i++)
        if (arena->memory.of[i])
            undo_results(arena, i);
    for (int slot = SCRATCH; !refused && slot < SLOT_COUNT; slot++)
        if (arena->memory.of[slot])
            memcpy(arena->allocations[slot].bytes + arena->allocations[slot].guard,
                   arena->before[slot] + arena->allocations[slot].guard,
                   arena->allocations[slot].size - 2 * arena->allocations[slot].guard);

    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        const struct allocation *after = &arena->allocations[slot];
        if (!after->size || !memcmp(after->bytes, arena->before[slot], after->size))
            continue;
        size_t first = 0, count = 0;
        for (size_t i = 0; i < after->size; i++)
            if (after->bytes[i] != arena->before[slot][i] && !count++)
                first = i;
        explain_change(arena, slot, first, count, refused, finding);
        const size_t last = after->size - FAR_END;
        finding->unbounded |= memcmp(after->bytes, arena->before[slot], FAR_END) != 0 ||
                              memcmp(after->bytes + last, arena->before[slot] + last, FAR_END) != 0;
    }
}

void arena_free(struct arena *arena)
{
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        free_slot(arena, slot);
}
