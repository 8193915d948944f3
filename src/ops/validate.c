/* The checks that every operator shares. */
#include <inttypes.h>

#include "src/core/overlap.h"
#include "src/ops/ops.h"

static tw_status take_tensors(twi_tensor taken[], const tw_tensor_info info[], int most,
                              const tw_desc *const given[], int count, const char *what,
                              tw_error *error)
{
    if (count < 0 || count > most)
        return twi_invalid(error, "%d %s were given; it has %d", count, what, most);
    if (count && !given)
        return twi_invalid(error, "the array of %s is NULL", what);
    for (int i = 0; i < most; i++) {
        taken[i].name = info[i].name;
        taken[i].given = i < count && given[i];
        if (taken[i].given)
            taken[i].desc = *given[i];
        else if (!info[i].optional)
            return twi_invalid(error, "%s is missing", info[i].name);
    }
    return TW_OK;
}

static int first_data(const twi_form *form)
{
    int input = 0;
    while (form->inputs[input].role != TW_ROLE_DATA)
        input++;
    return input;
}

static tw_status check_inputs(const twi_call *call, const twi_form *form, tw_error *error)
{
    const twi_tensor *first = &call->in[first_data(form)];
    for (int i = 0; i < call->info->input_count; i++) {
        const twi_tensor *in = &call->in[i];
        if (!in->given)
            continue;
        TWI_TRY(tw_desc_check(&in->desc, in->name, error));
        if (form->inputs[i].role != TW_ROLE_DATA || form->inputs[i].own_type)
            continue;
        TWI_TRY(twi_need_dtype(in, call->info->dtypes, error));
        if (in->desc.dtype != first->desc.dtype)
            return twi_invalid(error, "%s is %s and %s is %s; they must have one type", first->name,
                               tw_dtype_describe(first->desc.dtype)->name, in->name,
                               tw_dtype_describe(in->desc.dtype)->name);
    }
    return TW_OK;
}

/* Before the form reads them: what the caller has set must at least be readable. */
static tw_status open_outputs(twi_call *call, tw_error *error)
{
    if (!twi_first_output(call))
        return twi_invalid(error, "every output is omitted; ask for at least one");
    for (int i = 0; i < call->info->output_count; i++) {
        twi_tensor *out = &call->out[i];
        if (!out->given)
            continue;
        if (out->desc.dtype != TW_DTYPE_UNSET && !tw_dtype_describe(out->desc.dtype))
            return tw_desc_check(&out->desc, out->name, error);
        if (out->desc.rank < TW_RANK_UNSET || out->desc.rank > TW_MAX_RANK)
            return twi_invalid(error, "%s.rank is %" PRId32 "; it must be 0 to %d, or unset",
                               out->name, out->desc.rank, TW_MAX_RANK);
        out->desc.has_valid = false;
    }
    return TW_OK;
}

static tw_status check_outputs(const twi_call *call, tw_error *error)
{
    for (int i = 0; i < call->info->output_count; i++) {
        const twi_tensor *out = &call->out[i];
        if (!out->given)
            continue;
        TWI_TRY(tw_desc_check(&out->desc, out->name, error));
        if (twi_may_overlap_itself(&out->desc))
            return twi_invalid(
                error, "%s has shape %s and strides %s, which do not keep its elements apart",
                out->name, twi_shape_text(&out->desc).chars, twi_strides_text(&out->desc).chars);
    }
    return TW_OK;
}

static tw_status check_call(twi_call *call, const tw_desc *const in[], int in_count,
                            const tw_desc *const out[], int out_count, tw_error *error)
{
    const tw_op_info *info = call->info;
    const twi_form *form = twi_form_of(info->code);
    TWI_TRY(take_tensors(call->in, form->inputs, info->input_count, in, in_count, "inputs", error));
    TWI_TRY(take_tensors(call->out, form->outputs, info->output_count, out, out_count, "outputs",
                         error));
    TWI_TRY(twi_check_attributes(&call->op, error));
    TWI_TRY(check_inputs(call, form, error));
    TWI_TRY(open_outputs(call, error));
    TWI_TRY(form->check(call, error));
    return check_outputs(call, error);
}

tw_status twi_call_make(twi_call *call, const tw_op *op, const tw_desc *const in[], int in_count,
                        const tw_desc *const out[], int out_count, tw_error *error)
{
    if (!op)
        return twi_invalid(error, "op is NULL");
    *call = (twi_call){.op = *op, .info = tw_op_describe(op->code)};
    if (!call->info)
        return twi_invalid(error, "op.code is %d, which is no operator", (int)op->code);
    return twi_in_context(check_call(call, in, in_count, out, out_count, error), call->info->name,
                          error);
}

void twi_call_return_outputs(const twi_call *call, tw_desc *const out[], int out_count)
{
    for (int i = 0; i < out_count; i++)
        if (out[i])
            *out[i] = call->out[i].desc;
}

tw_status tw_validate(const tw_op *op, const tw_desc *const in[], int in_count,
                      tw_desc *const out[], int out_count, tw_error *error)
{
    twi_call call;
    TWI_TRY(twi_call_make(&call, op, in, in_count, (const tw_desc *const *)out, out_count, error));
    twi_call_return_outputs(&call, out, out_count);
    return TW_OK;
}

const twi_tensor *twi_first_output(const twi_call *call)
{
    for (int i = 0; i < call->info->output_count; i++)
        if (call->out[i].given)
            return &call->out[i];
    return NULL;
}

uint32_t twi_split_axes(const twi_call *call, bool in_place)
{
    const uint32_t all = (UINT32_C(1) << twi_first_output(call)->desc.rank) - 1;
    const twi_form *form = twi_form_of(call->op.code);
    if (form->whole_axes)
        return all & ~form->whole_axes(call, in_place);
    return in_place && form->reads_rows ? all >> 1 : all;
}

tw_status twi_check_window(const twi_call *call, const tw_box *window, bool in_place,
                           tw_error *error)
{
    const twi_tensor *out = twi_first_output(call);
    TWI_TRY(twi_box_check(window, &out->desc, out->name, "window", error));
    const uint32_t split = twi_split_axes(call, in_place);
    for (int axis = 0; axis < out->desc.rank; axis++)
        if (!(split >> axis & 1) &&
            window->end[axis] - window->begin[axis] != out->desc.shape[axis])
            return twi_invalid(error,
                               "the window is %" PRId64 ":%" PRId64
                               " on axis %d, which %s needs whole (0:%" PRId64 ")",
                               window->begin[axis], window->end[axis], axis,
                               in_place ? "a run in place" : "this operator",
                               out->desc.shape[axis]);
    return TW_OK;
}

static tw_status check_run(const twi_call *call, const tw_box *window, int in_place,
                           tw_error *error)
{
    if (in_place != TW_NOT_IN_PLACE) {
        const tw_tensor_info *info = tw_op_input(call->op.code, in_place);
        const twi_tensor *out = twi_first_output(call);
        if (!info || !call->in[in_place].given)
            return twi_invalid(error, "there is no input %d to overwrite", in_place);
        if (!info->in_place)
            return twi_invalid(error, "%s may not overwrite %s", out->name, info->name);
        if (!twi_same_elements(&call->in[in_place].desc, 0, &out->desc, 0))
            return twi_invalid(error,
                               "to overwrite %s, %s needs its shape, layout and element size",
                               info->name, out->name);
    }
    return window ? twi_check_window(call, window, in_place != TW_NOT_IN_PLACE, error) : TW_OK;
}

tw_status tw_validate_run(const tw_op *op, const tw_desc *const in[], int in_count,
                          const tw_desc *const out[], int out_count, const tw_box *window,
                          int in_place, tw_error *error)
{
    twi_call call;
    TWI_TRY(twi_call_make(&call, op, in, in_count, out, out_count, error));
    return twi_in_context(check_run(&call, window, in_place, error), call.info->name, error);
}

void tw_derive_inputs(const tw_op *op, tw_desc *const in[], int in_count)
{
    const tw_op_info *info = op ? tw_op_describe(op->code) : NULL;
    if (!info || !in || in_count > info->input_count || twi_check_attributes(op, NULL) != TW_OK)
        return;
    const twi_form *form = twi_form_of(op->code);
    const int data = first_data(form);
    if (in_count <= data || tw_desc_elements(in[data]) < 0 ||
        (form->derive_bias && (in_count < 2 || tw_desc_elements(in[1]) < 0)))
        return;
    for (int i = 0; i < in_count; i++) {
        if (!in[i] || form->inputs[i].role == TW_ROLE_DATA)
            continue;
        const tw_desc derived =
            form->derive_bias ? form->derive_bias(op, in[0], in[1]) : form->derive(op, in[data], i);
        if (in[i]->dtype == TW_DTYPE_UNSET)
            in[i]->dtype = derived.dtype;
        if (in[i]->rank == TW_RANK_UNSET && derived.rank != TW_RANK_UNSET)
            twi_desc_set_shape(in[i], derived.rank, derived.shape);
    }
}
