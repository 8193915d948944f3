/* The keys of a `kernel` block that say which cases it takes. */
#include <stdlib.h>

#include "validation/case/keys_internal.h"
#include "validation/case/spelling.h"
#include "validation/kernel/reading.h"
#include "validation/own/own_op.h"
#include "validation/support/memory.h"

const char *const ask_names[] = {"broadcast", "inplace", "empty", "scalar", "out_of_range", NULL};

/* Reads one item of a key's list. `which` tells keys of one kind apart. */
typedef bool item_reader(const struct kernel_reading *reading, const char *text, int which);

static bool read_items(const struct kernel_reading *reading, const struct yaml_node *block,
                       const char *key, item_reader *read, int which)
{
    const struct yaml_node *list = yaml_get(block, key);
    if (list && !yaml_length(list))
        return FAIL_NODE(reading->problem, list, "%s is an empty sequence", key);
    for (int i = 0; i < yaml_length(list); i++) {
        const struct yaml_node *item = yaml_item(list, i);
        if (!yaml_expect(item, YAML_SCALAR, key, reading->problem))
            return false;
        if (!read(reading, item->text, which))
            return FAIL_AT(reading->problem, "%s:%d: %s", item->file, item->line, key);
    }
    return true;
}

/* For NO_TENSOR, of each data input. */
static bool add_dtype(const struct kernel_reading *reading, const char *text, int tensor)
{
    const tw_op_info *op = reading->op;
    tw_dtype dtype = TW_DTYPE_UNSET;
    if (!read_dtype(text, &dtype, reading->problem))
        return false;
    const struct own_op *own = own_op_of(op->code);
    for (int i = 0; tensor_info(op, i); i++)
        if (tensor == NO_TENSOR ? i < op->input_count && !(own && own->tensors[i].dtype) &&
                                      tensor_info(op, i)->role == TW_ROLE_DATA
                                : i == tensor)
            reading->kernel->dtypes[i] |= TW_DTYPE_BIT(dtype);
    return tensor != NO_TENSOR || op->dtypes & TW_DTYPE_BIT(dtype) ||
           FAIL(reading->problem,
                "%s takes no input of %s; an output's type is like %s.dtype: [%s]", op->name, text,
                tensor_info(op, op->input_count)->name, text);
}

static bool add_layout(const struct kernel_reading *reading, const char *text, int unused)
{
    (void)unused;
    int layout = 0;
    const bool ok = read_word(text, layout_names, &layout, reading->problem);
    reading->kernel->layouts |= 1U << layout;
    return ok;
}

/* `inplace` may name inputs, as it does in a sweep. */
static bool set_ask(const struct kernel_reading *reading, const char *text, int ask)
{
    reading->kernel->asks[ask] = true;
    return (ask == ASK_IN_PLACE && tensor_named(reading->op, text, strlen(text)) != NO_TENSOR) ||
           read_switch(text, &reading->kernel->asks[ask], reading->problem);
}

static bool add_value(const struct kernel_reading *reading, const char *text, int attribute)
{
    enum { MOST_VALUES = 1024 };
    const char *name = op_attribute(reading->op->code, attribute)->name;
    char ***values = &reading->kernel->values[attribute], spelt[ATTRIBUTE_CHARS];
    tw_op op = op_default(reading->op->code);
    if (!op_set(&op, name, text, reading->problem))
        return false;
    size_t count = 0;
    while (*values && (*values)[count])
        count++;
    *values = resized(*values, count + 2, sizeof **values);
    (*values)[count] = must(strdup(op_get(&op, attribute, spelt)));
    (*values)[count + 1] = NULL;
    reading->kernel->names.attributes |= 1U << attribute;
    return count < MOST_VALUES || FAIL(reading->problem, "it may list %d values", MOST_VALUES);
}

/* An inner sequence is one value of a list attribute, as in a sweep. */
static bool add_list(const struct kernel_reading *reading, const struct yaml_node *list,
                     int attribute)
{
    struct text text;
    FILE *stream = text_open(&text);
    for (int i = 0; i < list->count; i++)
        fprintf(stream, "%s%s", i ? "," : "", *list->items[i]->text ? list->items[i]->text : "?");
    const bool ok = add_value(reading, text_close(&text), attribute);
    free(text.chars);
    return ok;
}

static bool read_values(const struct kernel_reading *reading, const struct yaml_node *block,
                        int number)
{
    const tw_attribute_info *attribute = op_attribute(reading->op->code, number);
    const struct yaml_node *values = yaml_get(block, attribute->name);
    if (values && !strcmp(values->text, "any")) {
        reading->kernel->names.attributes |= 1U << number;
        return true;
    }
    if (!attribute_is_list(attribute) || !yaml_length(values))
        return read_items(reading, block, attribute->name, add_value, number);
    for (int i = 0; i < yaml_length(values); i++) {
        const struct yaml_node *item = yaml_item(values, i);
        const bool inner = item->kind == YAML_SEQUENCE;
        if (!inner && !yaml_expect(item, YAML_SCALAR, attribute->name, reading->problem))
            return false;
        if (!(inner ? add_list(reading, item, number) : add_value(reading, item->text, number)))
            return FAIL_AT(reading->problem, "%s:%d: %s", item->file, item->line, attribute->name);
    }
    return true;
}

/* A kernel that has one buffer for an input and the first output works only in place. */
static bool check_passed(const struct kernel_reading *reading)
{
    struct user_kernel *kernel = reading->kernel;
    const tw_op_info *op = reading->op;
    const uint32_t output = 1U << op->input_count;
    uint32_t reached = kernel->passed | kernel->optional;
    kernel->optional &= ~kernel->passed;
    for (int i = 0; kernel->asks[ASK_IN_PLACE] && i < op->input_count; i++) {
        const uint32_t pair = 1U << i | output;
        if (tensor_info(op, i)->in_place && reached & pair && ~reached & pair) {
            kernel->only_in_place = i;
            reached |= pair;
        }
    }
    for (int i = 0; tensor_info(op, i); i++)
        if (!(reached >> i & 1) &&
            (!tensor_info(op, i)->optional || (i == op->input_count && reached < output)))
            return FAIL(reading->problem, "%s:%d: args must pass the %s %s%s", kernel->path,
                        kernel->launches->line, i < op->input_count ? "input" : "output",
                        tensor_info(op, i)->name,
                        i == op->input_count && tensor_info(op, 0)->in_place
                            ? "; a kernel that overwrites its input says `inplace: true`"
                            : "");
    kernel->passed = reached;
    return true;
}

bool filter_read(const struct kernel_reading *reading, const struct yaml_node *block)
{
    const tw_op_info *op = reading->op;
    const struct yaml_node *where = yaml_get(block, "where");
    bool ok = read_items(reading, block, "dtype", add_dtype, NO_TENSOR) &&
              read_items(reading, block, "layout", add_layout, 0);
    for (int i = 0; ok && tensor_info(op, i); i++) {
        char *key = formatted("%s.dtype", tensor_info(op, i)->name);
        if (yaml_get(block, key)) {
            reading->kernel->dtypes[i] = 0;
            reading->kernel->names.dtypes |= 1U << i;
        }
        ok = read_items(reading, block, key, add_dtype, i);
        free(key);
    }
    for (int ask = 0; ok && ask < ASK_COUNT; ask++)
        ok = read_items(reading, block, ask_names[ask], set_ask, ask);
    for (int i = 0; ok && i < op->attribute_count; i++)
        ok = read_values(reading, block, i);
    return ok && check_passed(reading) &&
           (!where || formula_read(reading, where, "where", false, &reading->kernel->where));
}
