/* A case's tensors as a user's kernel sees them: their offsets, and their broadcast axes. */
#include "validation/case/lookup.h"

#include "validation/kernel/call.h"
#include "validation/own/own_op.h"

/* Two tensors in one buffer get one pointer, so they have an offset only if both take it. */
int64_t kernel_offset(const struct test_case *c, int tensor)
{
    const struct user_kernel *kernel = c->kernel;
    const uint32_t pair =
        c->in_place == TW_NOT_IN_PLACE
            ? 0
            : 1U << c->in_place | 1U << (c->info->input_count + case_first_output(c));
    const uint32_t sharing = pair >> tensor & 1 ? pair : 1U << tensor,
                   taking = kernel->names.offsets & sharing;
    return taking == sharing || (taking && kernel->only_in_place != TW_NOT_IN_PLACE)
               ? c->tensors[tensor].desc.offset
               : 0;
}

bool inputs_broadcast(const struct test_case *c)
{
    if (own_op_of(c->op.code) || !c->described || is_in_family(c->info, "matrix"))
        return true;
    if (is_in_family(c->info, "convolution"))
        return false;
    const tw_desc *out = &case_output(c, case_first_output(c))->desc;
    for (int i = 0; i < c->info->input_count; i++) {
        const tw_desc *in = &c->tensors[i].desc;
        for (int back = 1; is_data_input(c, i) && back <= in->rank; back++) {
            const int64_t length = in->shape[in->rank - back];
            if (back > out->rank || (length != 1 && length != out->shape[out->rank - back]))
                return false;
        }
    }
    return true;
}

static bool may_broadcast(const struct test_case *c, int tensor)
{
    if (tensor >= c->info->input_count || !c->tensors[tensor].given)
        return false;
    const tw_role role = c->tensors[tensor].info->role;
    return role != TW_ROLE_RANGE && role != TW_ROLE_INDICES && inputs_broadcast(c);
}

/* The length that the inputs broadcast to, `back` axes from the end; -1 if none has that axis. A
 * parameter has no say, as it may lie along the channels. */
static int64_t joint_length(const struct test_case *c, int tensor, int64_t back)
{
    int64_t length = -1;
    if (!own_op_of(c->op.code) && is_in_family(c->info, "matrix")) {
        const tw_desc *y = &case_output(c, 0)->desc;
        if (!is_data_input(c, tensor))
            return back >= 1 && back <= y->rank ? y->shape[y->rank - back] : -1;
        if (back <= 2) /* only batches broadcast */
            return -1;
    }
    for (int i = 0; i < c->info->input_count; i++) {
        const tw_desc *desc = &c->tensors[i].desc;
        if ((is_data_input(c, i) || c->tensors[i].info->role == TW_ROLE_CONDITION) && back >= 1 &&
            back <= desc->rank && (length < 0 || length == 1))
            length = desc->shape[desc->rank - back];
    }
    return length;
}

bool kernel_lookup(const void *user, const char *text, const int64_t *index, struct value *value,
                   struct problem *problem)
{
    const struct test_case *c = user;
    struct name name;
    if (!name_read(c->info, text, index, &name, problem))
        return false;
    if (index && *index > INT64_MIN && name.property != PROPERTY_ATTRIBUTE &&
        may_broadcast(c, name.number)) {
        const tw_desc *desc = &c->tensors[name.number].desc;
        const int64_t back = *index < 0 ? -*index : desc->rank - *index,
                      length = joint_length(c, name.number, back);
        if (length >= 0 &&
            (back > desc->rank || (desc->shape[desc->rank - back] == 1 && length != 1))) {
            *value = (struct value){VALUE_INTEGER, .integer = name.property == PROPERTY_SHAPE};
            return true;
        }
    }
    if (!case_lookup(c, text, index, value, problem))
        return false;
    if (name.property == PROPERTY_OFFSET && c->kernel->names.offsets >> name.number & 1)
        value->integer = kernel_offset(c, name.number);
    return true;
}
