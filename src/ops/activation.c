#include <math.h>

#include "src/ops/ops.h"

/* For a form whose attributes are all floats. Some devices would take a subnormal one for 0. */
static tw_status check_floats(twi_call *call, tw_error *error)
{
    for (int i = 0; i < call->info->attribute_count; i++) {
        const twi_attribute *attribute = &twi_form_of(call->op.code)->attributes[i];
        const float value = *(const float *)(const void *)((char *)&call->op + attribute->offset);
        if (value != 0 && !isnormal(value))
            return twi_invalid(error, "%s is %g; it must be finite, and not subnormal",
                               attribute->info.name, value);
    }
    return twi_check_unary(call, error);
}

static tw_status check_celu(twi_call *call, tw_error *error)
{
    if (call->op.celu.alpha == 0)
        return twi_invalid(error, "alpha is 0, and x cannot be divided by it");
    return check_floats(call, error);
}

static tw_status need_limit(const twi_tensor *x, const char *name, double limit, tw_error *error)
{
    if (isnan(limit))
        return twi_invalid(error, "%s is NaN; leave it out for no limit", name);
    if (TWI_TYPES_INTEGER & TW_DTYPE_BIT(x->desc.dtype) && limit != floor(limit))
        return twi_invalid(error, "%s is %.15g; it must be a whole number, as %s is %s", name,
                           limit, x->name, tw_dtype_describe(x->desc.dtype)->name);
    return TW_OK;
}

static tw_status check_clip(twi_call *call, tw_error *error)
{
    TWI_TRY(need_limit(&call->in[0], "min", call->op.clip.min, error));
    TWI_TRY(need_limit(&call->in[0], "max", call->op.clip.max, error));
    return twi_check_unary(call, error);
}

#define FORM(form, check, ...)                                                   \
    static const twi_attribute of_##form[twi_attributes_##form] = {__VA_ARGS__}; \
    TWI_UNARY_FORM(form, check, of_##form)
#define NUMBER(form, field, default_text) TWI_ATTRIBUTE(form, field, FLOAT, default_text, NULL)

static const char *const approximations[] = {"none", "tanh", NULL};

FORM(leaky_relu, check_floats, NUMBER(leaky_relu, alpha, "0.01"));
FORM(clip, check_clip, TWI_ATTRIBUTE(clip, min, DOUBLE, "-inf", NULL),
     TWI_ATTRIBUTE(clip, max, DOUBLE, "inf", NULL));
FORM(elu, check_floats, NUMBER(elu, alpha, "1"));
FORM(selu, check_floats, NUMBER(selu, alpha, "1.6732632"), NUMBER(selu, gamma, "1.050701"));
FORM(celu, check_celu, NUMBER(celu, alpha, "1"));
FORM(hard_sigmoid, check_floats, NUMBER(hard_sigmoid, alpha, "0.2"),
     NUMBER(hard_sigmoid, beta, "0.5"));
FORM(gelu, twi_check_unary, TWI_ATTRIBUTE(gelu, approximate, CHOICE, "none", approximations));
FORM(swish, check_floats, NUMBER(swish, alpha, "1"));
FORM(thresholded_relu, check_floats, NUMBER(thresholded_relu, alpha, "1"));
