/* The judge is asked about each value that a rule of its could single out, so that its rules are
 * not written a second time. */
#include "validation/repro/expected.h"

#include <string.h>

#include "validation/repro/literal.h"

struct element {
    const struct allowance *allowance;
    int64_t index;
    ref_type type;
};

/* Places in the type's order. An integer's may run past its greatest, if the output wraps. */
struct span {
    int64_t least, most;
};

static bool passes(const struct element *e, uint64_t bits)
{
    return share_used(e->allowance, e->index, bits) <= 1;
}

static bool is_nan(ref_type type, uint64_t bits)
{
    return isnan(ref_decode(type, bits));
}

static int64_t place_of(ref_type type, uint64_t bits)
{
    return type->is_float ? ref_ordinal(type, bits) : ref_integer(type, bits);
}

static uint64_t bits_at(ref_type type, int64_t place)
{
    return type->is_float ? ref_from_ordinal(type, place) : (uint64_t)place & ref_mask(type);
}

/* A float's two zeros have one place. */
static bool place_passes(const struct element *e, int64_t place)
{
    return passes(e, bits_at(e->type, place)) && (place || passes(e, ref_encode(e->type, -0.0)));
}

/* The judge's interval is rounded, so that a value on either side of an end may go either way. */
static struct span find_span(const struct element *e)
{
    ref_type type = e->type;
    const struct interval near = allowed_interval(e->allowance, e->index);
    if (is_nan(type, near.least) || is_nan(type, near.most))
        return (struct span){1, 0};
    struct span span = {place_of(type, near.least), place_of(type, near.most)};
    struct span all = {place_of(type, ref_encode(type, -INFINITY)),
                       place_of(type, ref_encode(type, INFINITY))};
    const bool wraps = e->allowance->truth->rounding == REF_NEAREST_WRAPPING;
    const int64_t period = wraps ? all.most - all.least + 1 : 0;
    span.most += span.most < span.least ? period : 0;
    while (span.least < span.most && !place_passes(e, span.least))
        span.least++;
    while (span.least < span.most && !place_passes(e, span.most))
        span.most--;
    if (!place_passes(e, span.least))
        return (struct span){1, 0};
    while (span.least > (wraps ? span.most - period + 1 : all.least) &&
           place_passes(e, span.least - 1))
        span.least--;
    while (span.most < (wraps ? span.least + period - 1 : all.most) &&
           place_passes(e, span.most + 1))
        span.most++;
    return span;
}

/* Two NaNs may pass by their bits, as the right result and the flushed one. */
static bool any_nan_passes(const struct element *e, uint64_t right)
{
    const uint64_t nan = ref_encode(e->type, NAN), poison = poison_for(e->type, right);
    return e->type->is_float && passes(e, nan | 1) && passes(e, nan | 2) && passes(e, nan | 3) &&
           (!is_nan(e->type, poison) || passes(e, poison));
}

static char *add_value(char *end, const char *before, ref_type type, uint64_t bits)
{
    char text[VALUE_CHARS];
    return stpcpy(stpcpy(end, before), spell_value(text, type, bits));
}

static void spell_set(char *end, const struct allowance *allowance, int64_t index)
{
    const ref_output *truth = allowance->truth;
    ref_type type = truth->tensor.type;
    const struct element e = {allowance, index, type};
    const uint64_t right = ref_load(type, truth->tensor.data, index);
    const bool any_nan = any_nan_passes(&e, right), unjudged = is_unjudged(allowance, index);
    if (!any_nan || !is_nan(type, right))
        end = add_value(end, "", type, right);
    if (any_nan)
        end = stpcpy(end, is_nan(type, right) ? "nan" : "|nan");
    if (unjudged) {
        stpcpy(end, "|any");
        return;
    }
    const struct span span = find_span(&e);
    if (span.least < span.most) {
        end = add_value(end, "|", type, bits_at(type, span.least));
        end = add_value(end, ":", type, bits_at(type, span.most));
    }
    const uint64_t others[] = {right, bits_at(type, span.least), 0, ref_encode(type, -0.0),
                               truth->flushed ? ref_load(type, truth->flushed, index) : right};
    for (int i = 1; i < COUNT(others); i++) {
        const int64_t place = place_of(type, others[i]);
        bool told = (span.least < span.most && span.least <= place && place <= span.most) ||
                    (any_nan && is_nan(type, others[i]));
        for (int earlier = 0; earlier < i; earlier++)
            told |= others[earlier] == others[i];
        if (!told && passes(&e, others[i]))
            end = add_value(end, "|", type, others[i]);
    }
}

const char *spell_expected(char text[EXPECTED_CHARS], const struct allowance allowances[2],
                           int64_t index)
{
    spell_set(text, &allowances[0], index);
    char *second = strchr(text, 0) + 1;
    spell_set(second, &allowances[1], index);
    if (strcmp(text, second) != 0)
        second[-1] = '/';
    return text;
}
