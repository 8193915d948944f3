#include "validation/run/workload.h"

#include "validation/judge/box.h"

static double elements_of(const struct arena *arena, int tensor)
{
    return arena->job.descs[tensor] ? (double)tw_desc_elements(&arena->descs[tensor]) : 0;
}

struct workload workload_of(const struct arena *arena, const struct truth *truth)
{
    const int inputs = arena->job.input_count, first = inputs + case_first_output(arena->c);
    const tw_box window = arena_window(arena, first);
    const double written = (double)box_volume(&window, arena->descs[first].rank);
    struct workload whole = {0};
    if (!written)
        return whole;
    double results = 0;
    for (int i = inputs; i < MAX_TENSORS; i++)
        results += elements_of(arena, i);
    /* A slice or a gather reads only what it writes. */
    const double most = is_in_family(arena->c->info, "movement") ? results : INFINITY;
    for (int i = 0; i < MAX_TENSORS; i++) {
        const double elements = fmin(elements_of(arena, i), most);
        if (elements)
            whole.bytes += elements * (double)tw_dtype_describe(arena->descs[i].dtype)->bytes;
        whole.operations = fmax(whole.operations, elements);
    }
    if (ref_terms(&truth->call) > 0)
        whole.operations = 2 * (double)ref_terms(&truth->call) * elements_of(arena, first);
    const double share = written / elements_of(arena, first);
    return (struct workload){whole.bytes * share, whole.operations * share};
}
