#include "validation/kernel/untried.h"

#include "validation/case/keys_internal.h"
#include "validation/case/spelling.h"
#include "validation/kernel/fit.h"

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

static struct label label_of_key(const tw_op_info *op, const char *key, const char *value)
{
    struct label label;
    snprintf(label.text, sizeof label.text, "%s %s%s", op->name, key, value);
    return label;
}

static struct label layout_label(const tw_op_info *op, int layout)
{
    return label_of_key(op, "layout=", layout_names[layout]);
}

static struct label broadcast_label(const tw_op_info *op)
{
    return label_of_key(op, "with a broadcast", "");
}

void untried_add(json_t *untried, const struct user_kernel *kernel, const tw_op_info *op)
{
    for (int i = 0; i < op->input_count + op->output_count; i++)
        for (tw_dtype dtype = 1; tw_dtype_describe(dtype); dtype++)
            if ((kernel->passed & ~kernel->optional) >> i & 1 &&
                kernel->dtypes[i] & TW_DTYPE_BIT(dtype))
                json_object_set(untried, label_of(op, i, dtype).text, json_true());
    for (int layout = 0; layout_names[layout]; layout++)
        if (layout != LAYOUT_DENSE && kernel->layouts >> layout & 1)
            json_object_set(untried, layout_label(op, layout).text, json_true());
    if (kernel->asks[ASK_BROADCAST] && op->input_count > 1)
        json_object_set(untried, broadcast_label(op).text, json_true());
}

enum { MOST_LABELS = 2 * MAX_TENSORS + 1 };

static int labels_of(const struct test_case *c, struct label labels[MOST_LABELS])
{
    int count = 0;
    for (int i = 0; i < c->tensor_count; i++)
        if (c->tensors[i].given && c->tensors[i].desc.dtype) {
            labels[count++] = label_of(c->info, i, c->tensors[i].desc.dtype);
            labels[count++] = layout_label(c->info, c->tensors[i].layout);
        }
    if (c->described && case_broadcasts(c))
        labels[count++] = broadcast_label(c->info);
    return count;
}

bool untried_meets(const json_t *untried, const struct test_case *c)
{
    struct label labels[MOST_LABELS];
    for (int i = labels_of(c, labels); i-- > 0;)
        if (json_object_get(untried, labels[i].text))
            return true;
    return false;
}

void untried_remove(json_t *untried, const struct test_case *c)
{
    struct label labels[MOST_LABELS];
    for (int i = json_object_size(untried) ? labels_of(c, labels) : 0; i-- > 0;)
        json_object_del(untried, labels[i].text);
}
