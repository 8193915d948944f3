#include "validation/kernel/untried.h"

#include "validation/case/keys_internal.h"

struct label {
    char text[256];
};

static struct label label_of(const tw_op_info *op, int tensor, tw_dtype dtype)
{
    struct label label;
    snprintf(label.text, sizeof label.text, "%s %s.dtype=%s", op->name,
             tensor_info(op, tensor)->name, tw_dtype_describe(dtype)->name);
    return label;
}

void untried_add(json_t *untried, const struct user_kernel *kernel, const tw_op_info *op)
{
    for (int i = 0; i < op->input_count + op->output_count; i++)
        for (tw_dtype dtype = 1; tw_dtype_describe(dtype); dtype++)
            if ((kernel->passed & ~kernel->optional) >> i & 1 &&
                kernel->dtypes[i] & TW_DTYPE_BIT(dtype))
                json_object_set(untried, label_of(op, i, dtype).text, json_true());
}

static bool has_type(const struct test_case *c, int tensor)
{
    return c->tensors[tensor].given && c->tensors[tensor].desc.dtype;
}

bool untried_meets(const json_t *untried, const struct test_case *c)
{
    for (int i = 0; i < c->tensor_count; i++)
        if (has_type(c, i) &&
            json_object_get(untried, label_of(c->info, i, c->tensors[i].desc.dtype).text))
            return true;
    return false;
}

void untried_remove(json_t *untried, const struct test_case *c)
{
    for (int i = 0; json_object_size(untried) && i < c->tensor_count; i++)
        if (has_type(c, i))
            json_object_del(untried, label_of(c->info, i, c->tensors[i].desc.dtype).text);
}
