/* The memory that a case takes. */
#include <inttypes.h>

#include "validation/run/trial.h"
#include "validation/support/machine.h"

enum { MIB = 1 << 20 };

/* Rounded up, so that a need never reads the same as the limit that it is over. */
static uint64_t mib_for(uint64_t bytes)
{
    return (bytes + MIB - 1) / MIB;
}

/* Whether either judge keeps true values and errors beside the stored results. */
static bool has_bounds(const tw_device_info *device, const struct test_case *c, int output)
{
    static struct tolerances *of_judge[2];
    bool found = !device->subnormals || case_tolerance(c, output).set;
    for (int strict = 0; strict < COUNT(of_judge); strict++) {
        struct tolerance unused;
        if (!of_judge[strict])
            tolerances_read(strict, &of_judge[strict], &(struct problem){""});
        found |= tolerance_row(of_judge[strict], c->op.code, output, &unused) != NULL;
    }
    return found;
}

struct footprint trial_footprint(const tw_device_info *device, const struct test_case *c)
{
    enum { TRUTH_BYTES = 2 * sizeof(double) };
    struct footprint bytes = {0};
    struct arena arena;
    arena_plan(&arena, c);
    for (int i = 0; c->described && i < SLOT_COUNT; i++) {
        bytes.device += arena.allocations[i].size;
        if (i >= arena.job.input_count && i < MAX_TENSORS && arena.job.descs[i] &&
            has_bounds(device, c, i - arena.job.input_count))
            bytes.host += (uint64_t)tw_desc_elements(arena.job.descs[i]) * TRUTH_BYTES;
    }
    /* Dense, as laid out before and after the run, and a CPU device's own buffers. */
    bytes.host += bytes.device * (device->kind == TW_DEVICE_GPU ? 3 : 4);
    return bytes;
}

bool trial_fits(const struct backend *backend, const struct arena *arena, struct problem *problem)
{
    const tw_device_info *device = backend->device;
    for (int i = 0; i < SLOT_COUNT; i++) {
        const uint64_t size = arena->allocations[i].size;
        if (size > device->max_buffer_bytes)
            return FAIL(problem,
                        "%s needs %" PRIu64 " MiB; the device's largest buffer has %" PRIu64,
                        arena_name(arena, i), mib_for(size), device->max_buffer_bytes / MIB);
    }
    const struct footprint bytes = trial_footprint(device, arena->c);
    if (bytes.device > device->memory_bytes)
        return FAIL(problem, "it needs %" PRIu64 " MiB; the device has %" PRIu64,
                    mib_for(bytes.device), device->memory_bytes / MIB);
    return bytes.host <= spare_memory() ||
           FAIL(problem, "it needs %" PRIu64 " MiB of host memory; this machine can spare %" PRIu64,
                mib_for(bytes.host), spare_memory() / MIB);
}
