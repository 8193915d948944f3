#include "validation/judge/judge.h"

#include "validation/judge/explain.h"

/* The elements of one output that are judged: those in the window that are valid. */
struct subject {
    const tw_desc *desc;
    ref_type type;
    tw_box box;
    struct allowance allowance;
};

static bool find_subject(const struct truth *truth, const struct arena *arena, int output,
                         struct subject *subject)
{
    const ref_output *right = &truth->call.out[output];
    const int tensor = arena->job.input_count + output;
    if (!right->tensor.type)
        return false;
    *subject = (struct subject){&arena->descs[tensor],
                                right->tensor.type,
                                box_intersection(arena_window(arena, tensor), &right->tensor.valid),
                                {right, truth->tolerances[output], truth->call.flushes}};
    return true;
}

static void judge_elements(const struct subject *subject, const void *after, const void *before,
                           struct errors *worst, struct wrongs *wrongs)
{
    ref_type type = subject->type;
    FOR_EACH_ROW (row, subject->desc, &subject->box)
        for (int64_t i = 0; i < row.length; i++) {
            const int64_t index = row.dense + i, place = row.laid + i * row.step;
            const uint64_t got = ref_load(type, after, place);
            const uint64_t right = ref_load(type, subject->allowance.truth->tensor.data, index);
            if (got == right)
                continue;
            const double share = share_used(&subject->allowance, index, got);
            worst->share = fmax(worst->share, share);
            if (share > 0 && isfinite(share) && type->is_float)
                worst->ulp = fmax(worst->ulp, ulp_error(subject->allowance.truth, index, got));
            if (share <= 1)
                continue;
            const double distance = fabs(ref_decode(type, got) - ref_decode(type, right));
            wrongs_add(
                wrongs, &row, i,
                (struct wrong_element){index, got, share, isnan(distance) ? INFINITY : distance},
                got == ref_load(type, before, place));
        }
}

void judge_run(const struct truth *truth, struct arena *arena, struct errors *worst,
               struct finding *finding)
{
    for (int output = 0; output < arena->job.output_count; output++) {
        struct subject subject;
        struct wrongs wrongs = {0};
        if (!find_subject(truth, arena, output, &subject))
            continue;
        const struct allocation *home = arena->memory.of[arena->job.input_count + output];
        judge_elements(&subject, home->bytes, arena->before[home - arena->allocations], worst,
                       &wrongs);
        if (!wrongs.count)
            continue;
        const char *name = case_output(arena->c, output)->info->name;
        const bool unwritten = wrongs.unwritten == wrongs.count;
        wrongs_explain(
            &wrongs, arena->c, &truth->call, output, &subject.allowance, &subject.box,
            finding_stream(finding, unwritten ? "unwritten elements in" : "wrong values in", name));
        if (!finding->map)
            finding->map = map_record(&wrongs.map, subject.desc, name);
    }
    arena_check(arena, false, finding);
}

static bool passes_everywhere(const struct subject *subject, uint64_t constant)
{
    FOR_EACH_ROW (row, subject->desc, &subject->box)
        for (int64_t i = row.dense; i < row.dense + row.length; i++)
            if (share_used(&subject->allowance, i, constant) > 1)
                return false;
    return true;
}

/* Intervals that all meet share the greatest of their least values; one that wraps around holds
 * only its two ends. Zero may pass outside an interval by flushing, and NaN is in none. */
static bool constant_passes(const struct subject *subject)
{
    ref_type type = subject->type;
    double floor = -INFINITY, ceiling = INFINITY;
    FOR_EACH_ROW (row, subject->desc, &subject->box)
        for (int64_t i = row.dense; floor <= ceiling && i < row.dense + row.length; i++) {
            const struct interval allowed = allowed_interval(&subject->allowance, i);
            floor = fmax(floor, ref_decode(type, allowed.least));
            ceiling = fmin(ceiling, ref_decode(type, allowed.most));
        }
    const double constants[] = {floor, ceiling, 0, NAN};
    for (int i = 0; i < COUNT(constants); i++)
        if (passes_everywhere(subject, ref_encode(type, constants[i])))
            return true;
    return false;
}

static bool varies(const struct subject *subject)
{
    ref_type type = subject->type;
    const void *right = subject->allowance.truth->tensor.data;
    const uint64_t first = ref_load(type, right, box_first_row(subject->desc, &subject->box).dense);
    const double constant = ref_decode(type, first);
    FOR_EACH_ROW (row, subject->desc, &subject->box)
        for (int64_t i = row.dense; i < row.dense + row.length; i++) {
            const uint64_t bits = ref_load(type, right, i);
            if (bits == first)
                continue;
            const double value = ref_decode(type, bits);
            if (value != constant && !(isnan(value) && isnan(constant)))
                return true;
        }
    return false;
}

struct strength judge_strength(const struct truth *truth, const struct arena *arena)
{
    struct strength strength = {0};
    for (int output = 0; output < arena->job.output_count; output++) {
        struct subject subject;
        if (!find_subject(truth, arena, output, &subject) || !subject.allowance.truth->real)
            continue;
        FOR_EACH_ROW (row, subject.desc, &subject.box)
            for (int64_t i = row.dense; i < row.dense + row.length; i++)
                strength.unjudged += (!truth->call.sample || truth->call.sample[i]) &&
                                     is_unjudged(&subject.allowance, i);
        strength.weak |= varies(&subject) && constant_passes(&subject);
    }
    return strength;
}
