#include "validation/command/command.h"
#include "validation/report/json.h"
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
    static const char *const kinds[] = {"integer", "float", "choice", "list", "double"};
    json_t *choices = attribute->choices ? json_array() : NULL;
    for (int i = 0; choices && attribute->choices[i]; i++)
        json_array_append_new(choices, json_string(attribute->choices[i]));
    return json_pack("{ss ss ss so*}", "name", attribute->name, "kind", kinds[attribute->kind],
                     "default", attribute->default_text, "choices", choices);
}

static json_t *json_op(const tw_op_info *op)
{
    json_t *dtypes = json_array(), *attributes = json_array(), *variants = json_array();
    for (tw_dtype dtype = TW_BOOL; tw_dtype_describe(dtype); dtype++)
        if (op->dtypes & TW_DTYPE_BIT(dtype))
            json_array_append_new(dtypes, json_string(tw_dtype_describe(dtype)->name));
    for (int i = 0; i < op->attribute_count; i++)
        json_array_append_new(attributes, json_attribute(tw_op_attribute(op->code, i)));
    for (int i = 0; tw_op_variant(op->code, i); i++)
        json_array_append_new(variants, json_string(tw_op_variant(op->code, i)));
    return must(json_pack("{ss ss ss so so so so so}", "name", op->name, "family", op->family,
                          "formula", op->formula, "inputs", json_tensors(tw_op_input, op->code),
                          "outputs", json_tensors(tw_op_output, op->code), "dtypes", dtypes,
                          "attributes", attributes, "variants", variants));
}

/* An item is a word, a tensor or an attribute. */
static void print_item(const json_t *item)
{
    fputs(json_is_string(item) ? json_string_value(item) : text_field(item, "name"), stdout);
    if (json_is_true(json_object_get(item, "optional")))
        fputs(" (optional)", stdout);
    if (json_is_true(json_object_get(item, "in_place")))
        fputs(" (may be overwritten)", stdout);
    const json_t *choices = json_object_get(item, "choices");
    if (!json_object_get(item, "default"))
        return;
    printf("=%s (%s", text_field(item, "default"), choices ? "" : text_field(item, "kind"));
    for (size_t i = 0; i < json_array_size(choices); i++)
        printf("%s%s", i ? " or " : "", json_string_value(json_array_get(choices, i)));
    putchar(')');
}

static void print_op(json_t *op, bool in_full)
{
    printf(in_full ? "%s (%s): %s\n" : "%-17s %-14s %s\n", text_field(op, "name"),
           text_field(op, "family"), text_field(op, "formula"));
    const char *key = NULL;
    json_t *list = NULL;
    json_object_foreach (op, key, list) {
        if (!in_full || !json_array_size(list))
            continue;
        printf("  %-11s", key);
        for (size_t i = 0; i < json_array_size(list); i++) {
            fputs(i ? ", " : " ", stdout);
            print_item(json_array_get(list, i));
        }
        putchar('\n');
    }
}

enum exit_status command_ops(struct options *options, struct problem *problem)
{
    const struct words *names = &options->arguments;
    for (int i = 0; i < names->count; i++)
        if (!find_operator(names->at[i], problem))
            return EXIT_BAD_INPUT;
    json_t *ops = json_array();
    for (int i = 0; i < names->count; i++)
        json_array_append_new(ops, json_op(tw_op_find(names->at[i])));
    for (tw_opcode code = 1; !names->count && tw_op_describe(code); code++)
        json_array_append_new(ops, json_op(tw_op_describe(code)));

    if (options->json) {
        json_dumpf(ops, stdout, JSON_INDENT(2));
        putchar('\n');
    }
    for (size_t i = 0; !options->json && i < json_array_size(ops); i++)
        print_op(json_array_get(ops, i), names->count);
    json_decref(ops);
    return EXIT_PASSED;
}
