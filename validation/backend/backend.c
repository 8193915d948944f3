#include "validation/backend/backend.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "validation/backend/plugin.h"

const char *backend_selector(const struct backend_options *options)
{
    const char *selector =
        options->device && *options->device ? options->device : getenv("TWINOP_DEVICE");
    return selector && *selector ? selector : NULL;
}

bool backend_choose(const char *name, const struct backend_options *options,
                    struct backend *backend, struct problem *problem)
{
    static const tw_device_info reference = {.size = sizeof reference,
                                             .name = "reference",
                                             .platform = "twinop",
                                             .driver = PACKAGE_VERSION,
                                             .max_buffer_bytes = INT64_MAX,
                                             .memory_bytes = INT64_MAX,
                                             .subnormals = true};
    *backend = (struct backend){.device = &reference};
    const char *selector = backend_selector(options);
    const bool alone = selector && !strcasecmp(selector, reference.name);
    const bool ours = !name || !strcmp(name, opencl_backend.name);
    if (!ours || !alone)
        *backend = (struct backend){.table = ours ? &opencl_backend : plugin_choose(name, problem)};
    if (backend->table && alone)
        return FAIL(problem,
                    "the device \"reference\" would not run the backend %s; pick one of them",
                    name);
    return backend->table || backend->device;
}

bool backend_open(const char *name, const struct backend_options *options, struct backend *backend,
                  struct problem *problem)
{
    if (!backend_choose(name, options, backend, problem))
        return false;
    if (!backend->table)
        return true;
    tw_error error;
    if (backend->table->open(options, &backend->state, &error) != TW_OK)
        return FAIL(problem, "%s", error.message);
    backend->device = backend->table->describe(backend->state);
    return true;
}

struct backend backend_for(const struct backend *backend, const struct test_case *c)
{
    return (struct backend){c->kernel && backend->table ? backend->table->for_kernels
                                                        : backend->table,
                            backend->state, backend->device};
}

int first_user(const struct job_memory *memory, int slot)
{
    int first = 0;
    while (memory->of[first] != memory->of[slot])
        first++;
    return first;
}

void backend_close(struct backend *backend)
{
    if (backend->state)
        backend->table->close(backend->state);
}
