#include <math.h>
#include <stdlib.h>

#include "tests/fuzz/fuzz.h"
#include "validation/dataset/yaml.h"
#include "validation/support/memory.h"

static bool same_value(const struct value *a, const struct value *b)
{
    return a->kind == b->kind &&
           (a->kind == VALUE_TEXT   ? !strcmp(a->text, b->text)
            : a->kind == VALUE_REAL ? a->real == b->real || (isnan(a->real) && isnan(b->real))
                                    : a->integer == b->integer);
}

/* `twin` is the same in brackets, or NULL. */
static void evaluate(const struct expression *expression, const struct expression *twin)
{
    static const char *const lines[] = {
        "greater dtype=qu8 a.shape=4x1x7 b.shape=3x7 a.scale=0.5 a.zero=10 layout=padded",
        "dequantize dtype=qs8 shape=2x3 x.axis=1 x.scale=1,2,4",
        "reduce_sum dtype=f16 shape=2x0x5 axes=0,-1",
        "layer_normalization shape=3x64 epsilon=0.001 fill=edges",
        "conv x.shape=1x2x5x5 w.shape=3x2x3x3 strides=2,1",
        "resize shape=1x1x4x4 scales=1,1,2,0.5",
        "shift shape=3x5 by=2",
        "copy dtype=bf16 shape=scalar x.values=1",
        "copy shape=1x1x1x1x1x1x1x1x1 refuse=invalid"};
    static struct test_case *cases[COUNT(lines)];
    for (int i = 0; i < COUNT(lines); i++) {
        struct problem problem = {""};
        struct value value, other;
        if (!cases[i]) {
            cases[i] = zeroed(1, sizeof **cases);
            PROMISE(case_from_line(lines[i], cases[i], &problem), "%s", problem.text);
        }
        const bool ok =
            explained(expression_evaluate(expression, case_lookup, cases[i], &value, &problem),
                      &problem, NULL);
        PROMISE(!twin ||
                    (ok == expression_evaluate(twin, case_lookup, cases[i], &other, &problem) &&
                     (!ok || same_value(&value, &other))),
                "brackets change its value for %s", lines[i]);
    }
}

static bool run(struct bytes input)
{
    struct problem problem = {""};
    struct expression *expression = NULL, *twin = NULL;
    if (!explained(expression_parse(input.at, &expression, &problem), &problem, NULL))
        return false;
    char *bracketed = formatted("( %s )", input.at);
    PROMISE(expression_parse(bracketed, &twin, &problem) || strstr(problem.text, "deep") ||
                strstr(problem.text, "4096 bytes"),
            "it cannot be put in brackets: %s", problem.text);
    evaluate(expression, twin);
    expression_free(twin);
    expression_free(expression);
    free(bracketed);
    return true;
}

static void add_from(struct seeds *seeds, const struct yaml_node *node, bool is_expression)
{
    if (is_expression && node->kind == YAML_SCALAR)
        seed_add_text(seeds, must(strdup(node->text)));
    for (int i = 0; node->kind == YAML_SEQUENCE && i < node->count; i++)
        add_from(seeds, node->items[i], is_expression);
    for (int i = 0; node->kind == YAML_MAP && i < node->count; i++)
        add_from(seeds, node->pairs[i].value,
                 strstr("where global local uint long float", node->pairs[i].key->text));
}

static void add_expressions(struct seeds *seeds, const char *path)
{
    struct problem problem;
    struct yaml_node *root = yaml_read_file(path, &problem);
    PROMISE(root, "%s", problem.text);
    add_from(seeds, root, false);
    yaml_tree_free(root);
}

static void sow(struct seeds *seeds)
{
    seed_files(seeds, "{datasets,baselines,examples/kernels/right}/*.yaml", add_expressions);
    seed_add_text(seeds, must(strdup("!x.given ? ~1 << 2 ^ 0xff >> 1 & 3 | -4 : min(+1.5, 1e3)")));
    seed_add_text(seeds, must(strdup("x.ctype == 'half' || 'Linear' != mode || op == 'conv'")));
    seed_add_text(seeds, must(strdup("axes == '0, -1' && x.fill != 'values' && x.dtype != 'F32'")));
    seed_add_text(seeds, must(strdup("axes.size > 1 && axes[0] <= max(x.channels, scales[-1])")));
}

const struct target fuzz_expression = {"expression", run, sow};
