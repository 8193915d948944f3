/* Baselines, and the files of reasons that `mutate` reads. */
#include <stdlib.h>

#include "tests/fuzz/fuzz.h"
#include "validation/baseline/baseline.h"
#include "validation/mutate/reasons.h"
#include "validation/support/memory.h"

#define BASELINE "baseline.yaml"

/* A baseline may excuse a failure or doubt a pass, and do nothing else. */
static void apply(const struct baseline *baseline)
{
    static const char *const cases[][3] = {
        {"copy", "dtype=f16 shape=3x70000 layout=padded", "fail"},
        {"shift", "by=2 dtype=s8 shape=3x5 window=0:1,0:5 inplace=x variant=gpu", "crash"},
        {"dequantize", "dtype=qu8 shape=2 x.scale=1,2 x.axis=0 x.values=1,2", "pass"},
        {"reduce_sum", "axes=0,1 dtype=f32 shape=2x3 y.tolerance=ulp:4 knobs=unroll:2", "timeout"},
        {"greater", "dtype=f32 a.shape=4x1 b.shape=scalar fill=edges", "skip"}};
    for (int i = 0; i < COUNT(cases); i++) {
        json_t *record =
            must(json_pack("{ss ss+++ ss ss ss ss}", "op", cases[i][0], "case", cases[i][0], " ",
                           cases[i][1], " seed=0 gen=1", "status", cases[i][2], "variant", "gpu",
                           "symptom", "wrong values in y", "reason", "why"));
        const enum status before = status_of(record);
        baseline_apply(baseline, record);
        const enum status after = status_of(record);
        PROMISE(after == before || (status_fails(before) && after == STATUS_XFAIL) ||
                    (before == STATUS_PASS && after == STATUS_XPASS),
                "a %s became a %s", status_name(before), status_name(after));
        json_decref(record);
    }
}

static bool try_as_reasons(void)
{
    struct problem problem = {""};
    struct yaml_node *reasons = reasons_read(BASELINE, &problem);
    json_t *mutant = must(json_pack("{ss ss}", "file", "kernels/row.cl", "changed", "i <= n"));
    if (explained(reasons, &problem, BASELINE))
        reason_for(reasons, mutant);
    json_decref(mutant);
    yaml_tree_free(reasons);
    return reasons;
}

static bool run(struct bytes input)
{
    struct problem problem = {""};
    struct baseline *baseline = NULL;
    file_write(BASELINE, input.at, input.count);
    if (strstr(input.at, "survivors"))
        return try_as_reasons();
    if (!explained(
            baseline_read(&(struct words){1, (const char *[]){BASELINE}}, &baseline, &problem),
            &problem, BASELINE))
        return false;
    json_t *device = must(json_pack("{ss ss}", "name", "llvmpipe", "platform", "rusticl"));
    explained(baseline_check_device(baseline, device, &problem), &problem, BASELINE);
    apply(baseline);
    json_decref(device);
    baseline_free(baseline);
    return true;
}

static void sow(struct seeds *seeds)
{
    static const char *const written[] = {
        "format: 1\nknown: {reason: all but a skip, pattern: 'great*|copy|dequantize'}\n",
        "format: 1\nknown:\n- reason: a\n  pattern: [copy layout=padded shape=*x70000, shift "
        "inplace=* window=0:1* by=2|3]\n  where: x.shape[-1] > 4\n  variant: gpu\n",
        "format: 1\nknown:\n- {reason: a, status: timeout, pattern: 'reduce_s* axes=0,1 "
        "tolerance=ulp:4 knobs=unroll:2 seed=0'}\n- {reason: b, flaky: true, pattern: 'dequantize "
        "x.scale=1,2 x.axis=0 x.values=1,2 y.dtype=f32 x.valid=none'}\n",
        "format: 1\nsurvivors:\n- {file: row.cl, changes: [i <= n], reason: a}\n"};
    for (int i = 0; i < COUNT(written); i++)
        seed_add_text(seeds, must(strdup(written[i])));
    seed_files(seeds, "{baselines/*,tests/causes/format1}.yaml", seed_add_file);
}

const struct target fuzz_baseline = {"baseline", run, sow};
