#include "src/opencl/knobs.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    size_t offset;
    bool optional; /* only a step that `uses` it takes it */
} knobs[] = {[TW_KNOB_GROUP] = {"group", .offset = offsetof(twi_variant, group)},
             [TW_KNOB_UNROLL] = {"unroll", .offset = offsetof(twi_variant, unroll)},
             [TW_KNOB_TURNS] = {"turns", .offset = offsetof(twi_variant, turns)},
             [TW_KNOB_AHEAD] = {"ahead", .offset = offsetof(twi_variant, ahead)},
             [TW_KNOB_TILE] = {"tile", offsetof(twi_variant, tile), .optional = true},
             [TW_KNOB_STREAM] = {"stream", offsetof(twi_variant, stream), .optional = true}};

/* datasets/knobs.yaml has each of these. */
static const struct {
    const char *variant;
    tw_knob knob;
    int32_t values[5];
} choices[] = {{"cpu", TW_KNOB_UNROLL, {1, 2, 4}},
               {"cpu", TW_KNOB_TURNS, {64, 256, 1024, 4096}},
               {"cpu", TW_KNOB_AHEAD, {512, 2048, 8192}},
               {"cpu", TW_KNOB_TILE, {64, 128, 256}},
               {"cpu", TW_KNOB_STREAM, {1, 16384, 16777216}},
               {"gpu", TW_KNOB_GROUP, {64, 128, 256, 512}},
               {"gpu", TW_KNOB_UNROLL, {1, 2, 4, 8}},
               {"gpu", TW_KNOB_TURNS, {1, 2, 4, 8}},
               {"gpu", TW_KNOB_TILE, {64, 128}},
               {"mma", TW_KNOB_TILE, {64, 128, 256}},
               {"wgmma", TW_KNOB_TILE, {64, 128, 256}}};

const char *tw_knob_name(tw_knob knob)
{
    return (unsigned)knob < TWI_COUNT(knobs) ? knobs[knob].name : NULL;
}

int32_t tw_knob_value(const char *variant, tw_knob knob, int index)
{
    for (int i = 0; variant && i < TWI_COUNT(choices); i++)
        if (choices[i].knob == knob && !strcmp(choices[i].variant, variant))
            return (unsigned)index < TWI_COUNT(choices->values) ? choices[i].values[index] : 0;
    return 0;
}

static tw_status read_knob(const char *text, size_t length, tw_knobs *read, tw_error *error)
{
    const size_t name = strcspn(text, ":,"), digits = length - name - (name < length);
    twi_text names = {""};
    for (int knob = 0; knob < TWI_COUNT(knobs); knob++) {
        twi_append(names.chars, sizeof names.chars, "%s%s", knob ? ", " : "", knobs[knob].name);
        if (strlen(knobs[knob].name) != name || strncmp(text, knobs[knob].name, name) != 0)
            continue;
        if (read->at[knob])
            return twi_invalid(error, "the knob %s is given twice", knobs[knob].name);
        if (digits && digits < 9 && strspn(text + name + 1, "0123456789") == digits)
            read->at[knob] = (int32_t)strtol(text + name + 1, NULL, 10);
        return read->at[knob] ? TW_OK
                              : twi_invalid(error, "the knob %s needs a positive number, like %s:4",
                                            knobs[knob].name, knobs[knob].name);
    }
    return twi_invalid(error, "there is no knob \"%.*s\"; they are %s", name < 80 ? (int)name : 80,
                       text, names.chars);
}

tw_status tw_knobs_read(const char *text, tw_knobs *read, tw_error *error)
{
    if (!text || !read)
        return twi_invalid(error, "%s is NULL", text ? "knobs" : "text");
    tw_knobs found = {0};
    for (bool more = *text; more; more = *text++) {
        const size_t length = strcspn(text, ",");
        TWI_TRY(read_knob(text, length, &found, error));
        text += length;
    }
    *read = found;
    return TW_OK;
}

void tw_knobs_print(const tw_knobs *printed, char text[TW_KNOBS_BYTES])
{
    *text = 0;
    for (int knob = 0; printed && knob < TWI_COUNT(knobs); knob++)
        if (printed->at[knob])
            twi_append(text, TW_KNOBS_BYTES, "%s%s:%d", *text ? "," : "", knobs[knob].name,
                       printed->at[knob]);
}

const tw_knobs *tw_plan_knobs(const tw_plan *plan)
{
    return plan ? &plan->knobs : NULL;
}

bool twi_has_knobs(const tw_knobs *given)
{
    return given && memcmp(given, &(tw_knobs){0}, sizeof *given) != 0;
}

static int *setting(twi_variant *variant, tw_knob knob)
{
    return (int *)((char *)variant + knobs[knob].offset);
}

static tw_status turn(twi_variant *variant, tw_knob knob, int32_t value, tw_error *error)
{
    twi_text values = {""};
    for (int32_t i = 0, choice; (choice = tw_knob_value(variant->name, knob, i)); i++) {
        twi_append(values.chars, sizeof values.chars, "%s%d", i ? ", " : "", choice);
        if (choice == value) {
            *setting(variant, knob) = value;
            return TW_OK;
        }
    }
    if (!*values.chars)
        return twi_unsupported(error, "variant %s has no knob %s", variant->name,
                               tw_knob_name(knob) ? tw_knob_name(knob) : "of that number");
    return twi_unsupported(error, "the knob %s of variant %s is one of %s, not %d",
                           tw_knob_name(knob), variant->name, values.chars, value);
}

tw_status twi_turn_knobs(tw_plan *plan, tw_error *error)
{
    for (int knob = 0; knob < TW_MAX_KNOBS; knob++)
        if (plan->knobs.at[knob])
            TWI_TRY(turn(&plan->variant, knob, plan->knobs.at[knob], error));
    return twi_check_fit(&plan->context->device, &plan->variant, error);
}

void twi_prefer(twi_step *step, tw_knob knob, int value)
{
    if (!step->plan->knobs.at[knob])
        *setting(&step->variant, knob) = value;
}

tw_status twi_check_knobs(tw_plan *plan, tw_error *error)
{
    for (int knob = 0; knob < TWI_COUNT(knobs); knob++) {
        bool kept = !plan->knobs.at[knob];
        for (twi_step *step = plan->steps; step < plan->steps + plan->step_count; step++)
            kept |= *setting(&step->variant, knob) == plan->knobs.at[knob] &&
                    (!knobs[knob].optional || step->uses[knob]);
        if (!kept)
            return twi_unsupported(error, "its kernels do not take %s:%d", knobs[knob].name,
                                   plan->knobs.at[knob]);
    }
    return TW_OK;
}
