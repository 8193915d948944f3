/* The types and shapes of a user's own operator. */
#include <inttypes.h>

#include "validation/own/own_op.h"

static bool evaluate_shape(const struct test_case *c, const struct own_tensor *own, tw_desc *desc,
                           struct problem *problem)
{
    desc->rank = own->rank;
    for (int axis = 0; axis < own->rank; axis++) {
        const struct formula *formula = &own->shape[axis];
        struct value value;
        if (!expression_evaluate(formula->tree, case_lookup, c, &value, problem) ||
            !((value.kind == VALUE_INTEGER && value.integer >= 0) ||
              FAIL(problem, "a length must be a whole number, and not negative")))
            return FAIL_AT(problem, "%s:%d: \"%.200s\"", own_op_of(c->op.code)->path, formula->line,
                           formula->text);
        desc->shape[axis] = value.integer;
    }
    return true;
}

/* Of the inputs whose shapes are the case's to give. */
static bool broadcast(const struct test_case *c, tw_desc *whole, struct problem *problem)
{
    whole->rank = 0;
    for (int i = 0; i < c->info->input_count; i++)
        if (!own_op_shapes(c->info, i) && c->tensors[i].desc.rank > whole->rank)
            whole->rank = c->tensors[i].desc.rank;
    for (int back = 1; back <= whole->rank; back++) {
        int64_t *length = &whole->shape[whole->rank - back];
        *length = 1;
        for (int i = 0; i < c->info->input_count; i++) {
            const tw_desc *desc = &c->tensors[i].desc;
            const int64_t own =
                own_op_shapes(c->info, i) || back > desc->rank ? 1 : desc->shape[desc->rank - back];
            if (own != 1 && *length != 1 && own != *length)
                return FAIL(problem,
                            "the inputs do not broadcast: axis -%d is %" PRId64 " and %" PRId64
                            "; `shapes` can give an output another shape",
                            back, *length, own);
            *length = own == 1 ? *length : own;
        }
    }
    return true;
}

static bool describe_tensor(struct test_case *c, int number, struct problem *problem)
{
    const struct own_tensor *own = &own_op_of(c->op.code)->tensors[number];
    struct case_tensor *tensor = &c->tensors[number];
    const char *name = own->info.name;
    const bool input = number < c->info->input_count, written = tensor->desc.rank != TW_RANK_UNSET;
    tw_desc right = tensor->desc;
    tw_error error;
    if (!tensor->given)
        return FAIL(problem, "%s is missing", name);
    if (tensor->has_axis || tensor->scales.data || tensor->zeros.data || tensor->valid.count >= 0)
        return FAIL(problem,
                    "%s: your own operator's tensors have no scale, zero, axis or valid region",
                    name);
    if (own->rank != TW_RANK_UNSET ? !evaluate_shape(c, own, &right, problem)
                                   : !input && !broadcast(c, &right, problem))
        return false;
    if (right.rank == TW_RANK_UNSET)
        return FAIL(problem, "%s has no shape; give shape, %s.shape or %s.values", name, name,
                    name);
    const tw_dtype dtype = own->dtype      ? own->dtype
                           : tensor->dtype ? tensor->dtype
                                           : c->tensors->desc.dtype;
    if (!(c->info->dtypes & TW_DTYPE_BIT(dtype)))
        return FAIL(problem, OWN_OP_UNQUANTIZED);
    if (tensor->dtype && tensor->dtype != dtype)
        return FAIL(problem, "%s must be %s", name, tw_dtype_describe(dtype)->name);
    right = tw_desc_dense(dtype, right.rank, right.shape);
    if (tw_desc_check(&right, name, &error) != TW_OK)
        return FAIL(problem, "%s", error.message);
    if (written && !has_same_shape(&right, &tensor->desc))
        return FAIL(problem, "%s.shape is not the one that follows from the inputs", name);
    tensor->desc = right;
    return true;
}

/* Shapes may speak of any input that the case gives, and of the tensors before them. */
bool own_op_describe(struct test_case *c, struct problem *problem)
{
    snprintf(c->ruling.message, sizeof c->ruling.message, "its shape is not known yet");
    for (int follows = 0; follows < 2; follows++)
        for (int i = 0; i < c->tensor_count; i++)
            if ((i >= c->info->input_count || own_op_shapes(c->info, i)) == follows &&
                !describe_tensor(c, i, problem))
                return false;
    return true;
}

bool own_op_check_run(const struct test_case *c, struct problem *problem)
{
    if (c->in_place == TW_NOT_IN_PLACE)
        return true;
    const struct case_tensor *in = &c->tensors[c->in_place], *out = case_output(c, 0);
    return (has_same_shape(&in->desc, &out->desc) && in->layout == out->layout &&
            tw_dtype_describe(in->desc.dtype)->bytes ==
                tw_dtype_describe(out->desc.dtype)->bytes) ||
           FAIL(problem, "in place, %s needs the shape, layout and element size of %s",
                out->info->name, in->info->name);
}
