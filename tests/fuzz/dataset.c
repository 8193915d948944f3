/* Datasets, with their includes, `kernel` and `reference` blocks, and sources. */
#include <stdlib.h>

#include "tests/fuzz/fuzz.h"
#include "validation/dataset/sweep.h"
#include "validation/kernel/fit.h"
#include "validation/run/selection.h"
#include "validation/support/memory.h"

#define DATASET "dataset.yaml"

enum { FEW_CASES = 4 };

struct walk {
    const struct expression *where;
    int cases;
};

static enum visit try_case(void *user, const struct case_text *text)
{
    struct walk *walk = user;
    struct problem problem = {""};
    struct test_case c;
    struct value value;
    const bool ok =
        case_read(text, 0, &c, &problem) &&
        (!walk->where || expression_evaluate(walk->where, case_lookup, &c, &value, &problem)) &&
        (!c.kernel || kernel_fit(&c, walk->cases % 2, &problem) == FIT_TAKEN) &&
        case_check(&c, &problem);
    if (explained(ok, &problem, NULL))
        check_round_trip(&c);
    case_free(&c);
    return ++walk->cases < FEW_CASES ? VISIT_TAKEN : VISIT_STOP;
}

/* In place of the shipped cases, which take too long to read. */
static void try_kernel(const struct user_kernel *kernel)
{
    static const struct setting settings[] = {{"shape", .value = "4x64"},
                                              {"layout", .value = "padded"}};
    struct walk walk = {0};
    for (int count = 1; count <= COUNT(settings); count++)
        try_case(&walk, &(struct case_text){kernel->ops[0], settings, count, .kernel = kernel});
}

static void try_selection(void)
{
    struct problem problem = {""};
    struct selection selection;
    const struct selection_options options = {
        {1, (const char *[]){DATASET}}, .shard = 1, .shards = 1};
    explained(selection_open(&options, &selection, &problem), &problem, NULL);
    selection_free(&selection);
}

static void try_cases(const struct dataset *dataset)
{
    bool small = true;
    const struct sweep *sweep = NULL;
    for (int i = 0; i < FEW_CASES && (sweep = dataset_sweep(dataset, i)); i++) {
        sweep_each(sweep, 0, try_case, &(struct walk){sweep->info.where, 0});
        sweep_each_corner(sweep, try_case, &(struct walk){sweep->info.where, FEW_CASES - 2});
        small &= sweep->total <= 2 * FEW_CASES;
    }
    if (dataset_kernel(dataset))
        try_kernel(dataset_kernel(dataset));
    if (small && !sweep && dataset_sweep(dataset, 0))
        try_selection();
}

static bool run(struct bytes input)
{
    struct problem problem = {""};
    struct dataset *dataset = NULL;
    write_arrays();
    const struct files files = files_write(DATASET, input);
    const bool ok = explained(dataset_read_file(DATASET, &dataset, &problem), &problem, NULL);
    if (ok)
        try_cases(dataset);
    dataset_free(dataset);
    files_remove(&files);
    return ok;
}

static const char *line_of(const char *text, int line)
{
    while (--line)
        text = strchr(text, '\n') + 1;
    return text;
}

/* A seed for each sweep, under the heading of its file. */
static void add_sweeps(struct seeds *seeds, const char *path)
{
    struct problem problem;
    struct yaml_node *root = yaml_read_file(path, &problem);
    PROMISE(root, "%s", problem.text);
    const struct yaml_node *sweeps = yaml_get(root, "sweeps");
    char *text = file_read(path).at;
    const char *heading = strstr(text, "format:"), *include = strstr(text, "include: sets.yaml");
    for (int i = 0; i < yaml_length(sweeps); i++) {
        const char *start = line_of(text, sweeps->items[i]->line),
                   *end = i + 1 < sweeps->count ? line_of(text, sweeps->items[i + 1]->line)
                                                : strchr(text, 0),
                   *cut = include ? include + strlen("include: ") : heading;
        seed_add_text(seeds, formatted("%.*s%s%.*s%.*s", (int)(cut - heading), heading,
                                       include ? "twinop:" : "",
                                       (int)(line_of(text, sweeps->items[0]->line) - cut), cut,
                                       (int)(end - start), start));
    }
    free(text);
    yaml_tree_free(root);
}

/* Its sources are short stand-ins, so that most changes fall on the dataset. */
static void add_with_sources(struct seeds *seeds, const char *path)
{
    struct problem problem;
    struct yaml_node *root = yaml_read_file(path, &problem);
    PROMISE(root, "%s", problem.text);
    struct text seed;
    char *text = file_read(path).at;
    fputs(strstr(text, "format:"), text_open(&seed));
    for (int i = 0; i < root->count; i++) {
        const struct yaml_node *source = yaml_get(root->pairs[i].value, "source");
        if (source)
            fprintf(seed.stream, NEXT_FILE "%s\n/* */\n", source->text);
    }
    seed_add_text(seeds, text_close(&seed));
    free(text);
    yaml_tree_free(root);
}

static void sow(struct seeds *seeds)
{
    static const char *const written[] = {
        "format: 1\nop: reduce_sum\nkernel: {source: a.cl, entry: a, args: [x, y, {longs: axes}], "
        "global: 1, axes: [[0, 1], 1], keepdims: any, empty: yes}\n" NEXT_FILE "a.cl\n",
        "format: 1\nop: &o [exp]\ninclude: [a.yaml]\ntolerance: {ulp: 4, y: {atol: 1}}\n"
        "sweeps: {op: *o, shape: [$b, [2, 1..3]], inplace: [~, x], sample: 2, suite: "
        "smoke}\n" NEXT_FILE "a.yaml\nsets: {a: 1..9..2, b: [$a, !!str 3x5]}\n",
        "format: 1\nop: copy\nkernel: {source: a.cl, options: -I ., entry: a, args: [x, y], "
        "global: [y.size]}\nsweeps: [{x.values: \"@f32.npy\"}]\n" NEXT_FILE
        "a.cl\n#if 1 // '\n#include \"a.h\" /*\n*/\n#else\n#include <a.h>\n#endif \\\n\n" NEXT_FILE
        "a.h\n\ufeff#pragma once\r\n\"/*\\\"\"\r\n"};
    for (int i = 0; i < COUNT(written); i++)
        seed_add_text(seeds, must(strdup(written[i])));
    seed_files(seeds, "examples/{kernels/*,own_operators}/*.yaml", add_with_sources);
    seed_files(seeds, "datasets/{comparison,conversion,knobs,movement,pooling,reduction}.yaml",
               add_sweeps);
}

const struct target fuzz_dataset = {"dataset", run, sow};
