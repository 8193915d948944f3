#include "validation/judge/explain.h"

#include <inttypes.h>

#include "validation/case/spelling.h"

void wrongs_add(struct wrongs *wrongs, const struct box_row *row, int64_t along,
                struct wrong_element element, bool unwritten)
{
    const int last = row->desc->rank - 1;
    const bool first = !wrongs->count++;
    wrongs->unwritten += unwritten;
    map_add(&wrongs->map, row->desc, element.index);
    if (first)
        wrongs->first = element;
    if (first || element.share > wrongs->worst.share ||
        (element.share == wrongs->worst.share && element.distance > wrongs->worst.distance))
        wrongs->worst = element;
    for (int axis = 0; axis <= last; axis++) {
        const int64_t at = row->index[axis] + (axis == last ? along : 0);
        if (first || at < wrongs->bounds.begin[axis])
            wrongs->bounds.begin[axis] = at;
        if (at >= wrongs->bounds.end[axis])
            wrongs->bounds.end[axis] = at + 1;
        if (first)
            wrongs->first_column = at;
        if (axis == last)
            wrongs->varying_bits |= at ^ wrongs->first_column;
    }
}

static bool broadcasts_to(const ref_tensor *in, const ref_tensor *out)
{
    bool fits = in->rank <= out->rank;
    for (int back = 1; fits && back <= in->rank; back++)
        fits = in->shape[in->rank - back] == 1 ||
               in->shape[in->rank - back] == out->shape[out->rank - back];
    return fits;
}

static void print_inputs(FILE *stream, const struct test_case *c, const ref_call *call,
                         const ref_tensor *out, int64_t index)
{
    for (int i = 0; ref_terms(call) < 0 && i < c->info->input_count; i++) {
        const ref_tensor *in = &call->in[i];
        if (!in->type || c->tensors[i].info->role != TW_ROLE_DATA || !broadcasts_to(in, out))
            continue;
        const int64_t source = ref_source_index(in, out, index);
        fprintf(stream, "%s%s", i ? ", " : "; ", c->tensors[i].info->name);
        print_index(stream, in, source);
        fputs(" = ", stream);
        print_element(stream, in->type, ref_load(in->type, in->data, source));
    }
}

static void print_result(FILE *stream, const struct allowance *allowance,
                         const struct wrong_element *element)
{
    const ref_tensor *out = &allowance->truth->tensor;
    const struct interval allowed = allowed_interval(allowance, element->index);
    print_index(stream, out, element->index);
    fputs(" = ", stream);
    print_element(stream, out->type, element->got);
    if (is_unusual_nan(out->type, element->got))
        fputs(" (a NaN)", stream);
    fputs(allowed.least == allowed.most ? ", must be " : ", allowed ", stream);
    print_element(stream, out->type, allowed.least);
    if (allowed.least != allowed.most) {
        fputs(" to ", stream);
        print_element(stream, out->type, allowed.most);
    }
}

static void print_columns(FILE *stream, const tw_box *bounds, const tw_box *judged, int last)
{
    const int64_t begin = bounds->begin[last], end = bounds->end[last];
    if (end == judged->end[last] || begin == judged->begin[last])
        fprintf(stream, "the %s %" PRId64, end == judged->end[last] ? "last" : "first",
                end - begin);
    else if (end - begin == 1)
        fprintf(stream, "column %" PRId64, begin);
    else
        fprintf(stream, "columns %" PRId64 " to %" PRId64, begin, end - 1);
}

static void print_where(FILE *stream, const struct wrongs *wrongs, const tw_box *judged, int rank)
{
    const tw_box *bounds = &wrongs->bounds;
    const int last = rank - 1;
    if (wrongs->count == box_volume(judged, rank)) {
        fputs("everywhere", stream);
        return;
    }
    const bool solid = wrongs->count == box_volume(bounds, rank);
    const bool all_rows = box_volume(bounds, last) == box_volume(judged, last);
    const int64_t columns = bounds->end[last] - bounds->begin[last];
    if (all_rows && (solid || 4 * columns <= judged->end[last] - judged->begin[last])) {
        fputs(solid ? "" : "among ", stream);
        print_columns(stream, bounds, judged, last);
        fputs(!last ? "" : solid ? " of every row" : " of the rows", stream);
    } else {
        fputs(solid ? "all of " : "scattered in ", stream);
        print_box(stream, bounds, rank);
    }
    /* Fewer than this many could share their low bits by chance. */
    const int64_t period = wrongs->varying_bits & -wrongs->varying_bits;
    if (period > 1 && wrongs->count >= 8)
        fprintf(stream, ", only in columns that are %" PRId64 " mod %" PRId64,
                wrongs->first_column % period, period);
}

void wrongs_explain(const struct wrongs *wrongs, const struct test_case *c, const ref_call *call,
                    int output, const struct allowance *allowance, const tw_box *judged,
                    FILE *stream)
{
    const char *name = case_output(c, output)->info->name;
    const ref_tensor *out = &call->out[output].tensor;
    const int64_t all = box_volume(judged, out->rank);
    int64_t sampled = 0;
    for (int64_t i = call->sample ? ref_count(out) : 0; i-- > 0;)
        sampled += call->sample[i];
    fprintf(stream, "%s: %" PRId64 " of %" PRId64 " %selements %s wrong", name, wrongs->count,
            sampled ? sampled : all, sampled && sampled < all ? "sampled " : "",
            wrongs->count == 1 ? "is" : "are");
    if (wrongs->unwritten)
        fprintf(stream, ", %" PRId64 " never written", wrongs->unwritten);
    fputs(": ", stream);
    print_where(stream, wrongs, judged, out->rank);
    for (int worst = 0; worst < 2; worst++) {
        const struct wrong_element *element = worst ? &wrongs->worst : &wrongs->first;
        fprintf(stream, "\n%s: %s", worst ? "worst" : "first", name);
        print_result(stream, allowance, element);
        print_inputs(stream, c, call, out, element->index);
    }
    fputc('\n', stream);
}
