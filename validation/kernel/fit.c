#include "validation/kernel/fit.h"

#include "validation/case/reading.h"
#include "validation/dataset/expression_tree.h"
#include "validation/fill/draw.h"
#include "validation/kernel/call.h"
#include "validation/own/own_op.h"

/* Each of these gives its cause if it fails. */

static bool takes_tensors(const struct test_case *c, struct problem *cause)
{
    const struct user_kernel *kernel = c->kernel;
    for (int i = 0; i < c->tensor_count; i++) {
        const struct case_tensor *tensor = &c->tensors[i];
        const char *name = tensor->info->name;
        if (tensor->given != (kernel->passed >> i & 1) && !(kernel->optional >> i & 1))
            return FAIL(cause,
                        tensor->given ? "%s is there, but not in args"
                                      : "%s is in args, but omitted",
                        name);
        if (tensor->given && tensor->desc.dtype && kernel->dtypes[i] &&
            !(kernel->dtypes[i] & TW_DTYPE_BIT(tensor->desc.dtype)))
            return FAIL(cause, "%s has a dtype that is not listed", name);
    }
    return true;
}

static bool takes_attributes(const struct test_case *c, struct problem *cause)
{
    for (int i = 0; i < c->info->attribute_count; i++) {
        char text[ATTRIBUTE_CHARS];
        if (c->kernel->values[i] && !kernel_lists(c->kernel, i, op_get(&c->op, i, text)))
            return FAIL(cause, "%s has a value that is not listed",
                        op_attribute(c->op.code, i)->name);
    }
    return true;
}

static bool can_run(const struct test_case *c, struct problem *cause)
{
    const struct user_kernel *kernel = c->kernel;
    if (c->refuse != TW_OK)
        return FAIL(cause, "a refusal");
    if (!takes_tensors(c, cause) || !takes_attributes(c, cause))
        return false;
    if (c->window.count >= 0)
        return FAIL(cause, "a window");
    if (c->variant || has_knobs(c) || c->no_workarounds || c->no_tails)
        return FAIL(cause, "a variant of twinop's own kernel");
    if (kernel->only_in_place != TW_NOT_IN_PLACE && c->in_place != kernel->only_in_place)
        return FAIL(cause, "not in place on %s", c->tensors[kernel->only_in_place].info->name);
    return c->in_place == TW_NOT_IN_PLACE ||
           !(kernel->cleared >> (c->info->input_count + case_first_output(c)) & 1) ||
           FAIL(cause, "in place, but the output is cleared");
}

static bool is_parameter(const struct test_case *c, int tensor)
{
    const tw_role role = c->tensors[tensor].info->role;
    return c->tensors[tensor].given && (role == TW_ROLE_PARAMETER || role == TW_ROLE_VARIANCE);
}

/* An input that is not data, as it is when the case says nothing of it. */
static tw_desc plain_input(const struct test_case *c, int tensor)
{
    tw_desc descs[REF_MAX_INPUTS], *in[REF_MAX_INPUTS] = {0};
    for (int i = 0; i < c->info->input_count; i++) {
        descs[i] = i == tensor ? tw_desc_unset() : c->tensors[i].desc;
        in[i] = c->tensors[i].given ? &descs[i] : NULL;
    }
    tw_derive_inputs(&c->op, in, c->info->input_count);
    return descs[tensor];
}

/* The type that it has when the case names none. */
static tw_dtype plain_dtype(const struct test_case *c, int tensor)
{
    const int inputs = c->info->input_count;
    const struct own_op *own = own_op_of(c->op.code);
    if (own && (tensor >= inputs || own->tensors[tensor].dtype))
        return c->tensors[tensor].desc.dtype;
    if (tensor < inputs)
        return is_data_input(c, tensor) ? usual_dtype(c->info) : plain_input(c, tensor).dtype;
    const tw_desc *in[REF_MAX_INPUTS] = {0};
    tw_desc guess = tw_desc_unset(), *out[REF_MAX_OUTPUTS] = {0};
    for (int i = 0; i < inputs; i++)
        in[i] = c->tensors[i].given ? &c->tensors[i].desc : NULL;
    out[tensor - inputs] = &guess;
    return tw_validate(&c->op, in, inputs, out, c->info->output_count, NULL) == TW_OK
               ? guess.dtype
               : c->tensors[tensor].desc.dtype;
}

static bool knows_dtype(const struct test_case *c, int tensor)
{
    const struct user_kernel *kernel = c->kernel;
    if (c->tensors[tensor].info->own_type &&
        c->tensors[tensor].desc.dtype != c->tensors->desc.dtype)
        return kernel->names.dtypes >> tensor & 1;
    for (int i = 0; is_data_input(c, tensor) && i < c->info->input_count; i++)
        if (is_data_input(c, i) && kernel->names.dtypes >> i & 1 &&
            c->tensors[i].desc.dtype == c->tensors[tensor].desc.dtype)
            return true;
    return kernel->dtypes[tensor] || kernel->names.dtypes >> tensor & 1 ||
           c->tensors[tensor].desc.dtype == plain_dtype(c, tensor);
}

/* What the kernel has not asked for. */
enum {
    UNASKED_DTYPE = 1 << 0,
    UNASKED_LAYOUT = 1 << 1,
    UNASKED_LISTS = 1 << 2,
    UNASKED_SCALE = 1 << 3,
    UNASKED_ZERO = 1 << 4,
    UNASKED_VALID = 1 << 5,
    UNASKED_KINDS = 1 << 6 /* and on, for each enum ask */
};

/* Itself, and the first input or output if the one has the other's quantization, as in a move. */
static uint32_t quantized_alike(const struct test_case *c, int tensor)
{
    const tw_desc *in = &c->tensors->desc, *out = &case_output(c, 0)->desc;
    const uint32_t pair = 1U | 1U << c->info->input_count;
    const bool alike = in->dtype == out->dtype && !in->quant.per_axis && !out->quant.per_axis &&
                       in->quant.scale == out->quant.scale && in->quant.zero == out->quant.zero;
    return alike && pair >> tensor & 1 ? pair : 1U << tensor;
}

static unsigned unasked_of_tensor(const struct test_case *c, int number)
{
    const struct user_kernel *kernel = c->kernel;
    const struct case_tensor *tensor = &c->tensors[number];
    const tw_quant *quant = &tensor->desc.quant;
    const uint32_t bits = quantized_alike(c, number);
    if (!tensor->given)
        return 0;
    bool scaled = !quant->per_axis && quant->scale != 1, shifted = !quant->per_axis && quant->zero;
    for (int64_t i = 0; quant->per_axis && i < quant->count; i++) {
        scaled |= quant->scales[i] != 1;
        shifted |= quant->zeros[i] != 0;
    }
    const bool quantized = tw_dtype_describe(tensor->desc.dtype)->is_quantized;
    return (knows_dtype(c, number) ? 0 : UNASKED_DTYPE) |
           (kernel->layouts >> tensor->layout & 1 ? 0 : UNASKED_LAYOUT) |
           (quantized && quant->per_axis && !(kernel->names.lists & bits) ? UNASKED_LISTS : 0) |
           (quantized && scaled && !(kernel->names.scales & bits) ? UNASKED_SCALE : 0) |
           (quantized && shifted && !(kernel->names.zeros & bits) ? UNASKED_ZERO : 0) |
           (tensor->valid.count >= 0 ? UNASKED_VALID : 0);
}

bool case_broadcasts(const struct test_case *c)
{
    bool found = false;
    for (int i = 0; i < c->info->input_count; i++) {
        const tw_desc *desc = &c->tensors[i].desc;
        if (is_parameter(c, i)) {
            const tw_desc plain = plain_input(c, i);
            found |= !has_same_shape(desc, &plain);
        } else if (is_data_input(c, i) && !own_op_shapes(c->info, i)) {
            found |= shapes_differ(c->info, desc, &c->tensors[0].desc) && inputs_broadcast(c);
        }
    }
    return found;
}

static unsigned unasked_kinds(const struct test_case *c)
{
    bool is[ASK_COUNT] = {[ASK_BROADCAST] = case_broadcasts(c),
                          [ASK_IN_PLACE] = c->in_place != TW_NOT_IN_PLACE,
                          [ASK_SCALAR] = true};
    for (int i = 0; i < c->tensor_count; i++) {
        const tw_desc *desc = &c->tensors[i].desc;
        is[ASK_EMPTY] |= c->tensors[i].given && !tw_desc_elements(desc);
        if (c->tensors[i].info->role == TW_ROLE_INDICES)
            is[ASK_OUT_OF_RANGE] |= indices_may_stray(c, &c->tensors[i]);
        if (is_data_input(c, i) && !own_op_shapes(c->info, i))
            is[ASK_SCALAR] &= !desc->rank;
    }
    unsigned kinds = 0;
    for (int ask = 0; ask < ASK_COUNT; ask++)
        kinds |= is[ask] && !c->kernel->asks[ask] ? UNASKED_KINDS << ask : 0;
    return kinds;
}

static bool is_asked_tensor(const struct test_case *c, int number, struct problem *cause)
{
    const char *name = c->tensors[number].info->name,
               *layout = layout_names[c->tensors[number].layout];
    const unsigned unasked = unasked_of_tensor(c, number);
    const bool shares = is_data_input(c, number) && !c->tensors[number].info->own_type;
    switch (unasked & -unasked) {
    case UNASKED_DTYPE:
        return FAIL(cause, "another type of %s (list it in `%s%sdtype`)", name, shares ? "" : name,
                    shares ? "" : ".");
    case UNASKED_LAYOUT:
        return FAIL(cause, "layout=%s (ask with `layout: [%s]`)", layout, layout);
    case UNASKED_LISTS:
        return FAIL(cause, "%s is quantized per axis (pass {scales: %s})", name, name);
    case UNASKED_SCALE:
        return FAIL(cause, "%s.scale is not 1 (pass it)", name);
    case UNASKED_ZERO:
        return FAIL(cause, "%s.zero is not 0 (pass it)", name);
    case UNASKED_VALID:
        return FAIL(cause, "a valid region");
    default:
        return true;
    }
}

static bool is_asked(const struct test_case *c, struct problem *cause)
{
    static const char *const kinds[ASK_COUNT] = {"a broadcast", "in place", "empty", "a scalar",
                                                 "an index out of range"};
    if (c->ruling.status != TW_OK)
        return FAIL(cause, "%s", c->described ? "not possible in place" : c->ruling.message);
    for (int i = 0; i < c->tensor_count; i++)
        if (!is_asked_tensor(c, i, cause))
            return false;
    const unsigned unasked = unasked_kinds(c);
    for (int ask = 0; ask < ASK_COUNT; ask++)
        if (unasked & UNASKED_KINDS << ask)
            return FAIL(cause, "%s (ask with `%s: true`)", kinds[ask], ask_names[ask]);
    for (int i = 0; i < c->info->attribute_count; i++) {
        const tw_attribute_info *attribute = op_attribute(c->op.code, i);
        char text[ATTRIBUTE_CHARS] = "";
        if (!(c->kernel->names.attributes >> i & 1) &&
            strcmp(op_get(&c->op, i, text), attribute->default_text) != 0)
            return FAIL(cause, "%s is not %s (pass it)", attribute->name,
                        *attribute->default_text ? attribute->default_text : "empty");
    }
    return true;
}

/* The shipped cases go to the limits of an attribute or a size, which is no mistake in the block.
 */
static bool fits_arguments(const struct test_case *c, struct problem *cause)
{
    for (const struct kernel_launch *launch = c->kernel->launches;
         launch < c->kernel->launches + c->kernel->launch_count; launch++)
        for (int i = 0; i < launch->argument_count; i++) {
            const struct kernel_argument *argument = &launch->arguments[i];
            const struct expression *tree = argument->value.tree;
            struct value value;
            if (argument->kind == PASS_SCALAR && argument->type->dtype != TW_F32 &&
                tree->operation == DO_NAME &&
                expression_evaluate(tree, case_lookup, c, &value, cause) &&
                value.kind == VALUE_INTEGER &&
                (value.integer < argument->type->least || value.integer > argument->type->most))
                return FAIL(cause, "%s does not fit its %s", argument->value.text,
                            argument->type->name);
        }
    *cause->text = 0;
    return true;
}

enum fit kernel_fit(const struct test_case *c, bool borrowed, struct problem *problem)
{
    bool holds = true;
    if (!can_run(c, problem) || (borrowed && !(is_asked(c, problem) && fits_arguments(c, problem))))
        return FIT_LEFT_OUT;
    if (c->described && !kernel_where(c, &holds, problem))
        return FIT_BAD;
    return holds || FAIL(problem, WHERE_IS_FALSE) ? FIT_TAKEN : FIT_LEFT_OUT;
}

/* A kernel that is blind to a setting may have it built in, so that must stay as it is. */
bool kernel_may_follow(const struct test_case *from, const struct test_case *to)
{
    bool may = !(unasked_kinds(to) & ~unasked_kinds(from));
    for (int i = 0; may && i < to->tensor_count; i++) {
        const tw_quant *a = &from->tensors[i].desc.quant, *b = &to->tensors[i].desc.quant;
        const unsigned before = unasked_of_tensor(from, i), after = unasked_of_tensor(to, i);
        may = !(after & ~before) && (!(before & UNASKED_SCALE) || a->scale == b->scale) &&
              (!(before & UNASKED_ZERO) || a->zero == b->zero) &&
              (!(before & UNASKED_LAYOUT) || from->tensors[i].layout == to->tensors[i].layout ||
               to->tensors[i].layout == LAYOUT_DENSE);
    }
    for (int i = 0; may && i < to->info->attribute_count; i++) {
        char a[ATTRIBUTE_CHARS] = "", b[ATTRIBUTE_CHARS] = "";
        may = to->kernel->names.attributes >> i & 1 ||
              !strcmp(op_get(&from->op, i, a), op_get(&to->op, i, b));
    }
    return may;
}
