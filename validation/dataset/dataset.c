#include "validation/dataset/dataset.h"

#include <stdlib.h>
#include <strings.h>

#include "validation/dataset/sweep.h"
#include "validation/own/own_op.h"
#include "validation/support/memory.h"

struct dataset {
    struct sources sources; /* the sweeps point into these */
    struct sweep *sweeps;
    int sweep_count;
    const tw_op_info **ops; /* all that it names, each once */
    int op_count;
    const struct user_kernel *kernel;
    struct own_tolerances tolerances; /* unless they are the kernel's */
};

static const char *const suite_names[] = {
    [SUITE_SMOKE] = "smoke", [SUITE_PRECOMMIT] = "precommit", [SUITE_NIGHTLY] = "nightly"};

bool suite_from_name(const char *name, enum suite *suite, struct problem *problem)
{
    struct suggestion suggestion = suggestion_for(name);
    for (int i = 0; i < COUNT(suite_names); i++) {
        if (!strcasecmp(name, suite_names[i])) {
            *suite = (enum suite)i;
            return true;
        }
        suggestion_consider(&suggestion, suite_names[i]);
    }
    problem_set(problem, "unknown suite \"%.80s\"", name);
    if (!suggestion_append(&suggestion, problem))
        problem_append(problem, "; the suites are smoke, precommit and nightly");
    return false;
}

const char *suite_name(enum suite suite)
{
    return suite_names[suite];
}

static void note_ops(struct dataset *dataset, const struct sweep *sweep)
{
    for (int i = 0; i < sweep->op_count; i++) {
        int at = 0;
        while (at < dataset->op_count && dataset->ops[at]->code != sweep->ops[i])
            at++;
        if (at < dataset->op_count)
            continue;
        dataset->ops = resized(dataset->ops, (size_t)at + 1, sizeof(tw_op_info *));
        dataset->ops[dataset->op_count++] = op_describe(sweep->ops[i]);
    }
}

/* A mistake in the file's `op` is one even if every sweep has its own. */
static bool read_ops(struct dataset *dataset, struct reading *reading, const struct yaml_node *ops)
{
    struct sweep unused = {0};
    const bool ok = sweep_read_ops(reading, ops, &unused);
    note_ops(dataset, &unused);
    sweep_free(&unused);
    return ok;
}

static bool read_sweeps(struct dataset *dataset, struct problem *problem)
{
    struct reading reading = {.source = dataset->sources.files, .problem = problem};
    const struct yaml_node *root = reading.source->root;
    const struct yaml_node *ops = yaml_get(root, "op"), *sweeps = yaml_get(root, "sweeps");
    if (yaml_get(root, "reference")) {
        const struct own_op *own = own_op_read(root, reading.source->directory, problem);
        if (!own)
            return false;
        reading.own_op = &own->info;
    }
    if (!sets_check(&reading) || (ops && !read_ops(dataset, &reading, ops)))
        return false;
    if (!sweeps)
        return !ops || yaml_get(root, "kernel") ||
               FAIL_NODE(problem, ops, "the dataset has an op but no \"sweeps\"");
    if (!yaml_length(sweeps))
        return FAIL_NODE(problem, sweeps, "sweeps is an empty sequence");

    dataset->sweep_count = yaml_length(sweeps);
    dataset->sweeps = zeroed(dataset->sweep_count, sizeof *dataset->sweeps);
    for (int i = 0; i < dataset->sweep_count; i++) {
        if (!sweep_read(&reading, yaml_item(sweeps, i), &dataset->sweeps[i]))
            return false;
        note_ops(dataset, &dataset->sweeps[i]);
    }
    return true;
}

/* The blocks that hold for every sweep. */
static bool read_blocks(struct dataset *dataset, struct problem *problem)
{
    const struct source *source = dataset->sources.files;
    const struct yaml_node *kernel = yaml_get(source->root, "kernel");
    if (kernel && !dataset->op_count)
        return FAIL_NODE(problem, kernel, "a kernel needs an \"op\" at the top of the file");
    if (kernel)
        dataset->kernel =
            kernel_read(source->root, source->directory, dataset->ops, dataset->op_count, problem);
    for (int i = 0; i < dataset->sweep_count; i++) {
        dataset->sweeps[i].kernel = dataset->kernel;
        dataset->sweeps[i].tolerances = &dataset->tolerances;
    }
    return kernel ? dataset->kernel != NULL
                  : own_tolerances_read(yaml_get(source->root, "tolerance"),
                                        dataset->op_count ? dataset->ops[0] : NULL,
                                        &dataset->tolerances, problem);
}

static bool read_dataset(const char *name, bool shipped, struct dataset **dataset,
                         struct problem *problem)
{
    *dataset = zeroed(1, sizeof **dataset);
    if (sources_read(&(*dataset)->sources, name, shipped, problem) &&
        read_sweeps(*dataset, problem) && read_blocks(*dataset, problem))
        return true;
    dataset_free(*dataset);
    *dataset = NULL;
    return false;
}

bool dataset_read_file(const char *path, struct dataset **dataset, struct problem *problem)
{
    return read_dataset(path, false, dataset, problem);
}

bool dataset_read_shipped(const char *name, struct dataset **dataset, struct problem *problem)
{
    return read_dataset(name, true, dataset, problem);
}

void dataset_free(struct dataset *dataset)
{
    if (!dataset)
        return;
    for (int i = 0; i < dataset->sweep_count; i++)
        sweep_free(&dataset->sweeps[i]);
    free(dataset->sweeps);
    free(dataset->ops);
    sources_free(&dataset->sources);
    free(dataset);
}

const struct user_kernel *dataset_kernel(const struct dataset *dataset)
{
    return dataset->kernel;
}

/* A report may name a missing file in each of a million lines, so the latest failure is kept too.
 */
const struct user_kernel *dataset_find_kernel(const char *path, struct problem *problem)
{
    static char *failed;
    static struct problem failure;
    const struct user_kernel *kernel = kernel_known(path);
    if (!kernel && (!failed || strcmp(failed, path) != 0)) {
        struct dataset *dataset = NULL;
        if (dataset_read_file(path, &dataset, &failure) && !(kernel = dataset->kernel))
            problem_set(&failure, "%s has no `kernel` block", path);
        dataset_free(dataset);
        free(failed);
        failed = kernel ? NULL : must(strdup(path));
    }
    if (!kernel)
        *problem = failure;
    return kernel;
}

const struct sweep *dataset_sweep(const struct dataset *dataset, int index)
{
    return index >= 0 && index < dataset->sweep_count ? &dataset->sweeps[index] : NULL;
}

const struct sweep_info *sweep_describe(const struct sweep *sweep)
{
    return &sweep->info;
}

const tw_op_info *sweep_op(const struct sweep *sweep, int index)
{
    return index < sweep->op_count ? op_describe(sweep->ops[index]) : NULL;
}

uint64_t sweep_most_cases(const struct sweep *sweep)
{
    return sweep->sample && !sweep->where && sweep->sample < sweep->total ? sweep->sample
                                                                          : sweep->total;
}
