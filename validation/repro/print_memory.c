/* A reproducer's buffers and tensors. */
#include <inttypes.h>

#include "validation/backend/opencl.h"
#include "validation/judge/box.h"
#include "validation/repro/expected.h"
#include "validation/repro/literal.h"
#include "validation/repro/repro.h"
#include "validation/support/interrupt.h"

static int buffers_before(const struct arena *arena, const struct allocation *end)
{
    int count = 0;
    for (const struct allocation *home = arena->allocations; home < end; home++)
        count += home->size != 0;
    return count;
}

int buffer_number(const struct arena *arena, int slot)
{
    return buffers_before(arena, arena->memory.of[slot]);
}

int buffer_count(const struct arena *arena)
{
    return buffers_before(arena, arena->allocations + SLOT_COUNT);
}

static void print_contents(const struct reproducer *r, int slot, FILE *stream)
{
    const int output = slot - r->arena.job.input_count;
    const ref_tensor *tensor =
        output < 0 ? &r->truths->call.in[slot] : &r->truths->call.out[output].tensor;
    const int64_t count = ref_count(tensor),
                  row = tensor->rank ? tensor->shape[tensor->rank - 1] : 0;
    fprintf(stream, "static const char *const %s_%s[] = {\n    ", output < 0 ? "input" : "expected",
            arena_name(&r->arena, slot));
    if (output < 0) {
        print_values(stream, tensor->type, tensor->data, count, row);
    } else {
        struct allowance allowances[2];
        struct word_list list = {stream, .row = row};
        char text[EXPECTED_CHARS];
        for (int i = 0; i < 2; i++)
            allowances[i] = (struct allowance){&r->truths[i].call.out[output],
                                               r->truths[i].tolerances[output], i};
        for (int64_t i = 0; i < count && !interrupted(); i++)
            word_list_add(&list, spell_expected(text, allowances, i));
        word_list_end(&list);
    }
    fputs(",\n    NULL};\n\n", stream);
}

static void print_axes(FILE *stream, const char *before, const int64_t numbers[], int rank)
{
    fprintf(stream, "%s{%" PRId64, before, rank ? numbers[0] : 0);
    for (int axis = 1; axis < rank; axis++)
        fprintf(stream, ", %" PRId64, numbers[axis]);
    fputc('}', stream);
}

static void print_region(FILE *stream, const char *name, tw_box box, int rank)
{
    fprintf(stream, ",\n     .%s = {", name);
    print_axes(stream, "", box.begin, rank);
    print_axes(stream, ", ", box.end, rank);
    fputc('}', stream);
}

static void print_tensor(const struct reproducer *r, int slot, FILE *stream)
{
    const struct arena *arena = &r->arena;
    const tw_desc *desc = &arena->descs[slot];
    const int output = slot - arena->job.input_count;
    fprintf(stream, "    {.name = \"%s\", .type = ", arena_name(&r->arena, slot));
    print_type(stream, tw_dtype_describe(desc->dtype));
    fprintf(stream, ", .buffer = %d, .%s_%s,\n     .rank = %d", buffer_number(arena, slot),
            output < 0 ? "values = input" : "expected = expected", arena_name(&r->arena, slot),
            desc->rank);
    print_axes(stream, ", .shape = ", desc->shape, desc->rank);
    print_axes(stream, ", .strides = ", desc->strides, desc->rank);
    fprintf(stream, ", .offset = %" PRId64 "%s", desc->offset,
            arena_is_cleared(arena, slot)   ? ", .cleared = true"
            : arena->allocations[slot].size ? ""
                                            : ", .in_place = true");
    if (output >= 0) {
        const tw_box window = arena_window(arena, slot);
        print_region(stream, "window", window, desc->rank);
        print_region(stream, "judged",
                     box_intersection(window, &r->truths->call.out[output].tensor.valid),
                     desc->rank);
    }
    fputs("},\n", stream);
}

/* The first guard holds nothing but the pattern. */
static void print_pattern(const unsigned char *guard, ref_type type, FILE *stream)
{
    struct word_list list = {.stream = stream};
    size_t period = type->bytes;
    while (memcmp(guard, guard + period, GUARD_BYTES - period) != 0)
        period += type->bytes;
    for (size_t i = 0; i < period / type->bytes; i++) {
        char word[VALUE_CHARS];
        snprintf(word, sizeof word, "0x%" PRIx64, ref_load(type, guard, (int64_t)i));
        word_list_add(&list, word);
    }
    word_list_end(&list);
}

static void print_buffer(const struct reproducer *r, int slot, FILE *stream)
{
    const struct allocation *home = &r->arena.allocations[slot];
    const size_t size = home->size, guard = home->guard;
    ref_type type = arena_type(&r->arena, slot);
    fprintf(stream, "    {.name = \"%s\", .bytes = %zu, .device_bytes = %zu, .type = ",
            arena_name(&r->arena, slot), size, r->table->buffer_bytes(home));
    print_type(stream, type);
    fprintf(stream, ", .end = %zu", size - guard);
    if (home->origin)
        fprintf(stream, ",\n     .shift = %zu, .origin = %zu", buffer_shift(home), home->origin);
    if (slot >= SCRATCH)
        fprintf(stream, ",\n     .scratch_begin = %zu, .scratch_end = %zu%s", guard, size - guard,
                arena_is_cleared(&r->arena, slot) ? ", .cleared = true" : "");
    fputs(", .pattern = TEXT(\n    ", stream);
    print_pattern(r->arena.before[slot], type, stream);
    fputs(")},\n", stream);
}

static void print_constants(const json_t *argument, FILE *stream)
{
    const long long bytes = integer_field(argument, "bytes");
    fprintf(stream,
            "    {.name = \"constants\", .bytes = %lld, .device_bytes = %lld, .type = ", bytes,
            bytes);
    print_type(stream, tw_dtype_describe(integer_field(argument, "dtype")));
    fprintf(stream, ", .constant = true,\n     .pattern = TEXT(\n    %s)},\n",
            text_field(argument, "values"));
}

void print_memory(const struct reproducer *r, const json_t *constants, FILE *stream)
{
    const struct arena *arena = &r->arena;
    const bool runs = !json_object_get(r->script, "failure");
    for (int slot = 0; runs && slot < SCRATCH; slot++)
        if (arena->memory.of[slot])
            print_contents(r, slot, stream);
    fputs("static const struct tensor tensors[] = {\n", stream);
    for (int slot = 0; runs && slot < SCRATCH; slot++)
        if (arena->memory.of[slot])
            print_tensor(r, slot, stream);
    fputs("    {0}};\n\nstatic const struct buffer buffers[] = {\n", stream);
    for (int slot = 0; runs && slot < SLOT_COUNT; slot++)
        if (arena->allocations[slot].size)
            print_buffer(r, slot, stream);
    for (size_t i = 0; i < json_array_size(constants); i++)
        print_constants(json_array_get(constants, i), stream);
    fputs("    {0}};\n\n", stream);
}
