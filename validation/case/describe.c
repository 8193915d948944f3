/* From a case's fields to descriptors, and whether it is one that can be run. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "validation/case/reading.h"
#include "validation/own/own_op.h"
#include "validation/support/memory.h"
#include "validation/support/npy.h"
#include "validation/support/random.h"

tw_dtype usual_dtype(const tw_op_info *op)
{
    return op->dtypes & TW_DTYPE_BIT(TW_F32) ? TW_F32 : (tw_dtype)__builtin_ctzll(op->dtypes);
}

int case_first_output(const struct test_case *c)
{
    for (int i = 0; i < c->info->output_count; i++)
        if (case_output(c, i)->given)
            return i;
    return -1;
}

static bool has_quant(const struct case_tensor *tensor)
{
    return tensor->has_axis || tensor->scales.data || tensor->zeros.data;
}

/* Lists of the wrong length are the library's to refuse, so it is shown that length. */
static void quantize_per_axis(struct case_tensor *tensor)
{
    const tw_desc *desc = &tensor->desc;
    const int axis = tensor->axis < 0 ? tensor->axis + desc->rank : tensor->axis;
    const int64_t length =
        axis >= 0 && axis < desc->rank && axis < TW_MAX_RANK ? desc->shape[axis] : 0;
    const struct elements *scales = &tensor->scales, *zeros = &tensor->zeros;
    const int64_t count = zeros->data && (zeros->count != length || !scales->data) ? zeros->count
                          : scales->data                                           ? scales->count
                                                                                   : 0;
    tensor->axis_scales = zeroed((size_t)count, sizeof(float));
    tensor->axis_zeros = zeroed((size_t)count, sizeof(int32_t));
    for (int64_t i = 0; i < count; i++) {
        tensor->axis_scales[i] =
            scales->data && i < scales->count ? ((const float *)scales->data)[i] : 1;
        tensor->axis_zeros[i] =
            zeros->data && i < zeros->count ? ((const int32_t *)zeros->data)[i] : 0;
    }
    tensor->desc.quant = (tw_quant){.scale = 1,
                                    .per_axis = true,
                                    .axis = tensor->axis,
                                    .count = count,
                                    .scales = tensor->axis_scales,
                                    .zeros = tensor->axis_zeros};
}

static bool quantize(struct case_tensor *tensor, struct problem *problem)
{
    const char *name = tensor->info->name;
    const struct elements *scales = &tensor->scales, *zeros = &tensor->zeros;
    ref_type type = tw_dtype_describe(tensor->desc.dtype);
    if (!tensor->given || !has_quant(tensor) || !type)
        return true;
    if (!type->is_quantized)
        return FAIL(problem,
                    "%s is %s, which has no scale, zero or axis; give a dtype that has: qu8, qs8, "
                    "qu16 or qs16",
                    name, type->name);
    if (tensor->has_axis && !scales->data && !zeros->data)
        return FAIL(problem, "%s.axis needs a list in %s.scale or %s.zero", name, name, name);
    if (tensor->has_axis) {
        quantize_per_axis(tensor);
        return true;
    }
    if ((scales->data && scales->count != 1) || (zeros->data && zeros->count != 1))
        return FAIL(problem,
                    "%s.scale and %s.zero take one number each (like 0.5), or lists "
                    "together with %s.axis",
                    name, name, name);
    tensor->desc.quant = (tw_quant){.scale = scales->data ? *(const float *)scales->data : 1,
                                    .zero = zeros->data ? *(const int32_t *)zeros->data : 0};
    return true;
}

static bool check_ranges(const struct ranges *ranges, const char *prefix, const char *key,
                         const struct case_tensor *tensor, struct problem *problem)
{
    return ranges->count < 0 || ranges->count == tensor->desc.rank ||
           FAIL(problem, "%s%s has %d ranges, but %s has %d axes", prefix, key, ranges->count,
                tensor->info->name, tensor->desc.rank);
}

static bool describe_inputs(struct test_case *c, tw_desc *const in[], struct problem *problem)
{
    tw_derive_inputs(&c->op, in, c->info->input_count);
    for (struct case_tensor *tensor = c->tensors; tensor < case_output(c, 0); tensor++) {
        const char *name = tensor->info->name;
        if (!tensor->given)
            continue;
        if (tensor->desc.rank == TW_RANK_UNSET && tensor->info->role == TW_ROLE_DATA)
            return FAIL(problem, "%s has no shape; give shape, %s.shape or %s.values", name, name,
                        name);
        if (!quantize(tensor, problem) ||
            !check_ranges(&tensor->valid, name, ".valid", tensor, problem))
            return false;
        tensor->desc.has_valid = tensor->valid.count >= 0;
        tensor->desc.valid = tensor->valid.box;
    }
    return true;
}

/* An output's quantization waits for its type and shape. Until then a copy with none stands in. */
static bool describe_outputs(struct test_case *c, const tw_desc *const in[], tw_desc *const out[],
                             struct problem *problem)
{
    const int inputs = c->info->input_count, outputs = c->info->output_count;
    tw_desc guesses[MAX_TENSORS], *guess[MAX_TENSORS] = {0};
    for (int i = 0; i < outputs; i++)
        if (out[i]) {
            guesses[i] = tw_desc_unset();
            guess[i] = &guesses[i];
        }
    const bool guessed = tw_validate(&c->op, in, inputs, guess, outputs, NULL) == TW_OK;
    for (int i = 0; guessed && i < outputs; i++) {
        struct case_tensor *tensor = &c->tensors[inputs + i];
        if (!out[i] || !has_quant(tensor))
            continue;
        if (out[i]->rank == TW_RANK_UNSET)
            *out[i] = tw_desc_dense(out[i]->dtype, guess[i]->rank, guess[i]->shape);
        if (!out[i]->dtype)
            out[i]->dtype = guess[i]->dtype;
        if (!quantize(tensor, problem))
            return false;
    }
    c->described = tw_validate(&c->op, in, inputs, out, outputs, &c->ruling) == TW_OK;
    return true;
}

static void lay_out_tensors(struct test_case *c)
{
    const int overwriter = c->info->input_count + case_first_output(c);
    for (int i = 0; i < c->tensor_count; i++) {
        struct case_tensor *tensor = &c->tensors[i];
        const int like = i == overwriter && c->in_place != TW_NOT_IN_PLACE ? c->in_place : i;
        if (tensor->given)
            tensor->extent =
                lay_out(&tensor->desc, tensor->layout, random_at(c->seed, (uint64_t)like));
    }
}

static void describe_own(struct test_case *c)
{
    struct problem problem;
    c->described = own_op_describe(c, &problem);
    if (c->described)
        lay_out_tensors(c);
    if (c->described && own_op_check_run(c, &problem))
        return;
    c->ruling.status = TW_INVALID;
    snprintf(c->ruling.message, sizeof c->ruling.message, "%s: %.*s", c->info->name,
             (int)sizeof c->ruling.message / 2, problem.text);
}

bool case_describe(struct test_case *c, struct problem *problem)
{
    const int inputs = c->info->input_count;
    tw_desc *descs[MAX_TENSORS] = {0};
    const tw_desc *const *fixed = (const tw_desc *const *)descs;
    for (int i = 0; i < c->tensor_count; i++) {
        struct case_tensor *tensor = &c->tensors[i];
        tensor->desc = tw_desc_dense(tensor->dtype, tensor->shape.rank, tensor->shape.at);
        descs[i] = tensor->given ? &tensor->desc : NULL;
    }
    if (own_op_of(c->op.code)) {
        describe_own(c);
        return true;
    }
    if (!describe_inputs(c, descs, problem) || !describe_outputs(c, fixed, descs + inputs, problem))
        return false;
    if (!c->described)
        return true;
    if (!check_ranges(&c->window, "", "window", case_output(c, case_first_output(c)), problem))
        return false;
    lay_out_tensors(c);
    tw_validate_run(&c->op, fixed, inputs, fixed + inputs, c->info->output_count,
                    c->window.count < 0 ? NULL : &c->window.box, c->in_place, &c->ruling);
    return true;
}

static bool check_tensor(const struct case_tensor *tensor, bool input, struct problem *problem)
{
    const char *name = tensor->info->name;
    const int64_t elements = tw_desc_elements(&tensor->desc);
    const int64_t most = MAX_TENSOR_BYTES / (int64_t)tw_dtype_describe(tensor->desc.dtype)->bytes;
    if (tensor->extent > most)
        return FAIL(problem, "%s has %" PRId64 " elements; a tensor may take at most 2^40 bytes",
                    name, elements);
    return !tensor->values.data || tensor->values.count == elements ||
           FAIL(problem, "%s.%s has %" PRId64 " values, but %s has %" PRId64 " elements", name,
                input ? "values" : "expect", tensor->values.count, name, elements);
}

bool case_check(const struct test_case *c, struct problem *problem)
{
    for (int i = 0; c->described && i < c->tensor_count; i++)
        if (c->tensors[i].given && !check_tensor(&c->tensors[i], i < c->info->input_count, problem))
            return false;
    if (c->ruling.status != TW_OK && c->refuse == TW_OK)
        return FAIL(problem, "%s", c->ruling.message);
    return !c->kernel || case_check_kernel(c, problem);
}
