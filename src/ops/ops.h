/* The operator table from the inside, and the rules that forms are written with. */
#ifndef TWI_OPS_H
#define TWI_OPS_H

#include <twinop/operators.h>

#include "src/core/desc.h"

#define TWI_MAX_INPUTS 8
#define TWI_MAX_OUTPUTS 4

/* The sets of types that TW_OPERATOR_LIST names. */
#define TWI_TYPES_F32 TW_DTYPE_BIT(TW_F32)
#define TWI_TYPES_FLOAT (TW_DTYPE_BIT(TW_F16) | TW_DTYPE_BIT(TW_BF16) | TWI_TYPES_F32)
#define TWI_TYPES_QUANTIZED \
    (TW_DTYPE_BIT(TW_QU8) | TW_DTYPE_BIT(TW_QS8) | TW_DTYPE_BIT(TW_QU16) | TW_DTYPE_BIT(TW_QS16))
#define TWI_TYPES_GRADIENT (TW_DTYPE_BIT(TW_S16) | TW_DTYPE_BIT(TW_S32))
#define TWI_TYPES_REAL (TWI_TYPES_FLOAT | TWI_TYPES_QUANTIZED)
#define TWI_TYPES_INTEGER (TW_DTYPE_BIT(TW_S64 + 1) - TW_DTYPE_BIT(TW_U8))
#define TWI_TYPES_NUMBER (TWI_TYPES_REAL | TWI_TYPES_INTEGER)
#define TWI_TYPES_ANY (TW_DTYPE_BIT(TW_QS16 + 1) - TW_DTYPE_BIT(TW_BOOL))

/* One of an operator's tensors in a call. */
typedef struct twi_tensor {
    bool given;
    const char *name;
    tw_desc desc;
} twi_tensor;

/* A private copy of a call's arguments, so that a failed check leaves the caller's alone. */
typedef struct twi_call {
    tw_op op;
    const tw_op_info *info;
    twi_tensor in[TWI_MAX_INPUTS], out[TWI_MAX_OUTPUTS];
} twi_call;

typedef struct twi_attribute {
    tw_attribute_info info;
    size_t offset; /* in tw_op */
} twi_attribute;

/* What operators of one form share. */
typedef struct twi_form {
    tw_tensor_info inputs[TWI_MAX_INPUTS], outputs[TWI_MAX_OUTPUTS];
    const twi_attribute *attributes;
    /* Checks what is particular to the form and completes the outputs. By now each input is well
     * formed, and the data inputs share one of the operator's types. */
    tw_status (*check)(twi_call *call, tw_error *error);
    /* Unless NULL: the type and shape that go with `data` for an input that is not data. */
    tw_desc (*derive)(const tw_op *op, const tw_desc *data, int input);
    /* In its place, for a product's bias, whose shape follows from the second input too. */
    tw_desc (*derive_bias)(const tw_op *op, const tw_desc *first, const tw_desc *second);
    /* An output reads its whole row, so in place a window must not split the last axis. */
    bool reads_rows;
    /* Unless NULL: the axes of the first output that a window must cover whole, a bit for each. */
    uint32_t (*whole_axes)(const twi_call *call, bool in_place);
} twi_form;

#define TWI_TENSOR(...)                                     \
    {                                                       \
        .size = sizeof(tw_tensor_info), .name = __VA_ARGS__ \
    }
#define TWI_ATTRIBUTE(form, field, kind, default_text, choices)                          \
    {                                                                                    \
        {sizeof(tw_attribute_info), #field, TW_ATTRIBUTE_##kind, default_text, choices}, \
            offsetof(tw_op, form) + offsetof(tw_##form##_attrs, field)                   \
    }

/* Declares a form, with the numbers of its inputs, outputs and attributes as constants that the
 * table can be built from. */
#define TWI_DECLARE_FORM(form, inputs, outputs, attributes) \
    extern const twi_form twi_form_##form;                  \
    enum {                                                  \
        twi_inputs_##form = (inputs),                       \
        twi_outputs_##form = (outputs),                     \
        twi_attributes_##form = (attributes)                \
    }

TWI_DECLARE_FORM(compare, 2, 1, 0);
TWI_DECLARE_FORM(copy, 1, 1, 0);
TWI_DECLARE_FORM(dequantize, 1, 1, 0);
TWI_DECLARE_FORM(magnitude_phase, 2, 2, 2);
TWI_DECLARE_FORM(mean_stddev_norm, 1, 1, 1);
TWI_DECLARE_FORM(minmax, 1, 1, 0);
TWI_DECLARE_FORM(quantize, 1, 1, 0);
TWI_DECLARE_FORM(quantize_minmax, 2, 1, 0);
TWI_DECLARE_FORM(shift, 1, 1, 1);

#include "src/ops/forms/activation.h"
#include "src/ops/forms/binary.h"
#include "src/ops/forms/conversion.h"
#include "src/ops/forms/convolution.h"
#include "src/ops/forms/image.h"
#include "src/ops/forms/matrix.h"
#include "src/ops/forms/movement.h"
#include "src/ops/forms/normalization.h"
#include "src/ops/forms/pooling.h"
#include "src/ops/forms/reduction.h"
#include "src/ops/forms/unary.h"

/* table.c */
const twi_form *twi_form_of(tw_opcode code);

/* attribute.c */
tw_status twi_check_attributes(const tw_op *op, tw_error *error);

/* validate.c */
tw_status twi_call_make(twi_call *call, const tw_op *op, const tw_desc *const in[], int in_count,
                        const tw_desc *const out[], int out_count, tw_error *error);
void twi_call_return_outputs(const twi_call *call, tw_desc *const out[], int out_count);
/* The first output that is given: the one that windows and in-place runs refer to. */
const twi_tensor *twi_first_output(const twi_call *call);
uint32_t twi_split_axes(const twi_call *call, bool in_place);
tw_status twi_check_window(const twi_call *call, const tw_box *window, bool in_place,
                           tw_error *error);

/* rules.c. The rules that complete an output do nothing if it is omitted. */
tw_status twi_need_flag(const char *name, int64_t value, tw_error *error);
tw_status twi_need_rank(const twi_tensor *tensor, int least, tw_error *error);
tw_status twi_need_dtype(const twi_tensor *tensor, uint64_t dtypes, tw_error *error);
tw_status twi_need_shape(const twi_tensor *tensor, const tw_desc *wanted, tw_error *error);
/* Gives an attribute that names an axis of `tensor` as 0 to its rank - 1. */
tw_status twi_need_axis(const twi_tensor *tensor, const char *name, int64_t written, int *axis,
                        tw_error *error);
/* The same for a list with no axis twice, as a bit for each. */
tw_status twi_need_axes(const twi_tensor *tensor, const char *name, const tw_list *written,
                        uint32_t *axes, tw_error *error);
/* The type of an input, and its quantization too unless the output's type was set. */
tw_status twi_give_dtype_like(twi_tensor *out, const twi_tensor *in, tw_error *error);
tw_status twi_give_dtype(twi_tensor *out, tw_dtype usual, uint64_t others, tw_error *error);
tw_status twi_give_shape(twi_tensor *out, const tw_desc *wanted, tw_error *error);
/* The type and quantization of an input, for operators that only move elements. */
tw_status twi_give_dtype_of(twi_tensor *out, const twi_tensor *in, tw_error *error);
/* The shape that those given of `count` inputs broadcast to, and the intersection of their valid
 * regions. */
tw_status twi_give_broadcast(twi_tensor *out, const twi_tensor in[], int count, tw_error *error);

#endif
