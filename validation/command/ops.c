#include "validation/command/ops.h"

#include "validation/command/command.h"
#include "validation/judge/tolerance.h"
#include "validation/support/json.h"
#include "validation/support/memory.h"

static json_t *json_tensors(const tw_tensor_info *(*at)(tw_opcode, int), tw_opcode code)
{
    json_t *array = json_array();
    for (int i = 0; at(code, i); i++)
        json_array_append_new(array,
                              json_pack("{ss sb sb}", "name", at(code, i)->name, "optional",
                                        at(code, i)->optional, "in_place", at(code, i)->in_place));
    return array;
}

static json_t *json_attribute(const tw_attribute_info *attribute)
{
    static const char *const kinds[] = {"integer", "float", "choice", "list", "double", "floats"};
    json_t *choices = attribute->choices ? json_array() : NULL;
    for (int i = 0; choices && attribute->choices[i]; i++)
        json_array_append_new(choices, json_string(attribute->choices[i]));
    return json_pack("{ss ss ss so*}", "name", attribute->name, "kind", kinds[attribute->kind],
                     "default", attribute->default_text, "choices", choices);
}

static const char *const judges[] = {"strict", "standard"};

static json_t *json_tolerances(const tw_op_info *op, struct tolerances *const tolerances[])
{
    json_t *array = json_array();
    for (int output = 0; output < op->output_count; output++)
        for (int judge = 0; judge < COUNT(judges); judge++) {
            struct tolerance row;
            const char *reason = tolerance_row(tolerances[judge], op->code, output, &row);
            if (reason)
                json_array_append_new(array, json_pack("{ss ss sf sf ss}", "output",
                                                       tw_op_output(op->code, output)->name,
                                                       "judge", judges[judge], "ulp", row.ulp,
                                                       "gathered", row.gathered, "reason", reason));
        }
    return array;
}

static json_t *json_op(const tw_op_info *op, struct tolerances *const tolerances[])
{
    json_t *dtypes = json_array(), *attributes = json_array(), *variants = json_array();
    for (tw_dtype dtype = TW_BOOL; tw_dtype_describe(dtype); dtype++)
        if (op->dtypes & TW_DTYPE_BIT(dtype))
            json_array_append_new(dtypes, json_string(tw_dtype_describe(dtype)->name));
    for (int i = 0; i < op->attribute_count; i++)
        json_array_append_new(attributes, json_attribute(tw_op_attribute(op->code, i)));
    for (int i = 0; tw_op_variant(op->code, i); i++)
        json_array_append_new(variants, json_string(tw_op_variant(op->code, i)));
    return must(json_pack("{ss ss ss so so so so so so}", "name", op->name, "family", op->family,
                          "formula", op->formula, "inputs", json_tensors(tw_op_input, op->code),
                          "outputs", json_tensors(tw_op_output, op->code), "dtypes", dtypes,
                          "attributes", attributes, "variants", variants, "tolerances",
                          json_tolerances(op, tolerances)));
}

enum exit_status command_ops(struct options *options, struct problem *problem)
{
    const struct words *names = &options->arguments;
    for (int i = 0; i < names->count; i++)
        if (!find_operator(names->at[i], problem))
            return EXIT_BAD_INPUT;
    if (options->json && options->markdown) {
        problem_set(problem, "give either --json or --markdown");
        return EXIT_BAD_INPUT;
    }
    struct tolerances *tolerances[COUNT(judges)] = {0};
    const bool ok = tolerances_read(true, &tolerances[0], problem) &&
                    tolerances_read(false, &tolerances[1], problem);
    json_t *ops = json_array();
    for (int i = 0; ok && i < names->count; i++)
        json_array_append_new(ops, json_op(tw_op_find(names->at[i]), tolerances));
    for (tw_opcode code = 1; ok && !names->count && tw_op_describe(code); code++)
        json_array_append_new(ops, json_op(tw_op_describe(code), tolerances));

    if (ok && options->json) {
        json_dumpf(ops, stdout, JSON_INDENT(2));
        putchar('\n');
    } else if (ok && options->markdown) {
        ops_print_page(ops);
    } else {
        ops_print_text(ops, names->count);
    }
    for (int judge = 0; judge < COUNT(judges); judge++)
        tolerances_free(tolerances[judge]);
    json_decref(ops);
    return ok ? EXIT_PASSED : EXIT_BAD_INPUT;
}
