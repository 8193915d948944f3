#include "validation/backend/plugin_job.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "validation/support/memory.h"

/* A plug-in runs on the host, where a write that jumps a guard would land unseen in the heap. So
 * this much on each side of an allocation may not be touched at all. */
enum { FENCE_BYTES = 64 << 20 };

/* Fills the rest of an allocation's last page. */
enum { SLACK = 0xa5 };

static bool is_contiguous(const tw_desc *desc)
{
    const tw_desc dense = tw_desc_dense(desc->dtype, desc->rank, desc->shape);
    for (int axis = 0; axis < desc->rank; axis++)
        if (desc->shape[axis] > 1 && desc->strides[axis] != dense.strides[axis])
            return !tw_desc_elements(desc);
    return true;
}

static bool broadcasts(const struct job *job)
{
    const tw_desc *first = NULL;
    for (int i = 0; i < job->input_count; i++) {
        const tw_desc *desc = job->descs[i];
        if (!desc || tw_op_input(job->op.code, i)->role != TW_ROLE_DATA)
            continue;
        first = first ? first : desc;
        if (shapes_differ(tw_op_describe(job->op.code), desc, first))
            return true;
    }
    return false;
}

static const tw_box *window_of(const struct job *job)
{
    return job->c && job->c->window.count >= 0 ? &job->c->window.box : NULL;
}

static int in_place_of(const struct job *job)
{
    return job->c ? job->c->in_place : TW_NOT_IN_PLACE;
}

const char *job_needs_more(const struct job *job, uint32_t takes)
{
    for (int i = 0; !(takes & TW_TAKES_STRIDES) && i < MAX_TENSORS; i++)
        if (job->descs[i] && !is_contiguous(job->descs[i]))
            return "strides (TW_TAKES_STRIDES)";
    if (!(takes & TW_TAKES_BROADCAST) && broadcasts(job))
        return "broadcasting (TW_TAKES_BROADCAST)";
    if (!(takes & TW_TAKES_WINDOWS) && window_of(job))
        return "windows (TW_TAKES_WINDOWS)";
    if (!(takes & TW_TAKES_IN_PLACE) && in_place_of(job) != TW_NOT_IN_PLACE)
        return "runs in place (TW_TAKES_IN_PLACE)";
    return NULL;
}

static void *copy_of(const void *array, int64_t count, size_t size)
{
    return array ? memcpy(zeroed((size_t)count + 1, size), array, (size_t)count * size) : NULL;
}

void shown_job_open(struct shown_job *shown, const struct job *job)
{
    *shown = (struct shown_job){
        .job = {sizeof shown->job, &shown->op, job->input_count, job->output_count, shown->tensors,
                shown->tensors + job->input_count, .in_place = in_place_of(job)},
        .op = job->op};
    if (window_of(job)) {
        shown->window = *window_of(job);
        shown->job.window = &shown->window;
    }
    for (int i = 0; i < MAX_TENSORS; i++) {
        if (!job->descs[i])
            continue;
        shown->descs[i] = *job->descs[i];
        shown->tensors[i] = &shown->descs[i];
        tw_quant *quant = &shown->descs[i].quant;
        if (!quant->per_axis)
            continue;
        quant->scales = shown->scales[i] = copy_of(quant->scales, quant->count, sizeof(float));
        quant->zeros = shown->zeros[i] = copy_of(quant->zeros, quant->count, sizeof(int32_t));
    }
}

static bool map_fenced(size_t size, struct allocation *mapped)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), whole = (size + page - 1) / page * page;
    unsigned char *start =
        mmap(NULL, whole + 2 * (size_t)FENCE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return false;
    *mapped = (struct allocation){start + FENCE_BYTES, .size = whole};
    return !mprotect(mapped->bytes, whole, PROT_READ | PROT_WRITE);
}

bool shown_job_fill(struct shown_job *shown, const struct job_memory *memory)
{
    for (int i = 0; i < MAX_TENSORS; i++) {
        const struct allocation *host = memory->of[i];
        if (!host)
            continue;
        struct allocation *mapped = &shown->mapped[first_user(memory, i)];
        if (!mapped->bytes && !map_fenced(host->size, mapped))
            return false;
        memcpy(mapped->bytes, host->bytes, host->size);
        memset(mapped->bytes + host->size, SLACK, mapped->size - host->size);
        shown->allocations[i] = (tw_allocation){mapped->bytes, host->size};
    }
    return true;
}

void shown_job_return(const struct shown_job *shown, const struct job_memory *memory)
{
    for (int i = 0; i < MAX_TENSORS; i++) {
        const struct allocation *mapped = &shown->mapped[i], *host = memory->of[i];
        if (!mapped->bytes)
            continue;
        const unsigned char last = host->bytes[host->size - 1];
        memcpy(host->bytes, mapped->bytes, host->size);
        /* The judge sees nothing past the guard, so a write there is shown in its last byte. */
        for (size_t at = host->size; at < mapped->size; at++)
            if (mapped->bytes[at] != SLACK)
                host->bytes[host->size - 1] = (unsigned char)~last;
    }
}

void shown_job_close(struct shown_job *shown)
{
    for (int i = 0; i < MAX_TENSORS; i++) {
        const struct allocation *mapped = &shown->mapped[i];
        if (mapped->bytes)
            munmap(mapped->bytes - FENCE_BYTES, mapped->size + 2 * (size_t)FENCE_BYTES);
        free(shown->scales[i]);
        free(shown->zeros[i]);
    }
}
