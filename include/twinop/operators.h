/* Operators: by code with typed attributes, or by name with attributes as text. Nothing here
 * needs a device. docs/operators.md says what each one computes. */
#ifndef TWINOP_OPERATORS_H
#define TWINOP_OPERATORS_H

#include <twinop/operator_list.h>
#include <twinop/tensor.h>

TW_BEGIN_DECLS

#define TW_OPCODE_(CODE, name, family, form, types, formula) TW_##CODE,
/* TW_COPY, TW_SHIFT, TW_EQUAL and so on, from 1. */
typedef enum tw_opcode { TW_NO_OP = 0, TW_OPERATOR_LIST(TW_OPCODE_) } tw_opcode;
#undef TW_OPCODE_

typedef struct tw_shift_attrs {
    int64_t by; /* not negative; default 0 */
} tw_shift_attrs;

typedef struct tw_mean_stddev_norm_attrs {
    float epsilon; /* finite and above 0; default 1e-8 */
} tw_mean_stddev_norm_attrs;

typedef enum tw_norm { TW_NORM_L2 = 0, TW_NORM_L1 = 1 } tw_norm;
typedef enum tw_angle {
    TW_ANGLE_SIGNED = 0,  /* 256ths of a turn, rounded */
    TW_ANGLE_UNSIGNED = 1 /* degrees from 0 to 180, truncated */
} tw_angle;

typedef struct tw_magnitude_phase_attrs {
    tw_norm norm;   /* default TW_NORM_L2 */
    tw_angle angle; /* default TW_ANGLE_SIGNED */
} tw_magnitude_phase_attrs;

/* Start from tw_op_default. The size of this struct is fixed for good. */
typedef struct tw_op {
    tw_opcode code;
    union {
        tw_shift_attrs shift;
        tw_mean_stddev_norm_attrs mean_stddev_norm;
        tw_magnitude_phase_attrs magnitude_phase;
        /* clang-format off */
        TW_BINARY_ATTRIBUTES
        TW_UNARY_ATTRIBUTES
        TW_ACTIVATION_ATTRIBUTES
        TW_CONVERSION_ATTRIBUTES
        TW_REDUCTION_ATTRIBUTES
        TW_NORMALIZATION_ATTRIBUTES
        TW_MOVEMENT_ATTRIBUTES
        TW_MATRIX_ATTRIBUTES
        TW_CONVOLUTION_ATTRIBUTES
        TW_POOLING_ATTRIBUTES
        TW_IMAGE_ATTRIBUTES
        uint64_t reserved[127];
        /* clang-format on */
    };
} tw_op;

TW_API tw_op tw_op_default(tw_opcode code);

/* Checks the attributes and tensors, and completes the outputs: an unset type or shape is inferred
 * (the shape with dense strides), a set one is checked and kept, and the valid region is always
 * written. An output that takes an input's type also takes its quantization, pointers and all.
 *
 * An omitted tensor is NULL, or lies past the count. */
TW_API tw_status tw_validate(const tw_op *op, const tw_desc *const in[], int in_count,
                             tw_desc *const out[], int out_count, tw_error *error);

#define TW_NOT_IN_PLACE (-1)

/* Checks, for tensors that tw_validate has completed, what tw_run would: that the window (unless
 * NULL) is allowed, and that the first output may overwrite the input numbered `in_place`. */
TW_API tw_status tw_validate_run(const tw_op *op, const tw_desc *const in[], int in_count,
                                 const tw_desc *const out[], int out_count, const tw_box *window,
                                 int in_place, tw_error *error);

/* Gives the inputs that are not TW_ROLE_DATA, where their type or shape is unset, the one that
 * goes with the data inputs. What cannot be derived stays unset. */
TW_API void tw_derive_inputs(const tw_op *op, tw_desc *const in[], int in_count);

/* The operator table. What it points to lasts as long as the library is loaded. */

typedef struct tw_op_info {
    size_t size; /* of this struct */
    tw_opcode code;
    const char *name;
    const char *family;
    const char *formula;
    uint64_t dtypes; /* that the data inputs may have */
    int input_count, output_count, attribute_count;
} tw_op_info;

typedef enum tw_role {
    TW_ROLE_DATA = 0,
    TW_ROLE_RANGE = 1, /* pairs of a least and a greatest value, one for each batch of the data */
    TW_ROLE_CONDITION = 2,
    TW_ROLE_INDICES = 3,   /* into the axis of the data that the attribute `axis` names */
    TW_ROLE_PARAMETER = 4, /* a scale, a bias or a mean */
    TW_ROLE_VARIANCE = 5   /* a parameter that is not negative */
} tw_role;

typedef struct tw_tensor_info {
    size_t size; /* of this struct */
    const char *name;
    tw_role role;
    bool optional;
    bool in_place;     /* an input that the first output may overwrite */
    bool usual;        /* an optional tensor that most calls have */
    bool own_type;     /* a data input whose type may differ from the first one's */
    const char *alias; /* another name, or NULL */
    double neutral;    /* an element that adds nothing to its row: 0, or -infinity for softmax */
} tw_tensor_info;

typedef enum tw_attribute_kind {
    TW_ATTRIBUTE_INTEGER = 0,
    TW_ATTRIBUTE_FLOAT = 1,
    TW_ATTRIBUTE_CHOICE = 2,
    TW_ATTRIBUTE_LIST = 3,   /* a tw_list, written like 0,-1 */
    TW_ATTRIBUTE_DOUBLE = 4, /* stands for an element, which may be an integer that f32 lacks */
    TW_ATTRIBUTE_FLOATS = 5  /* a tw_floats, written like 1,0.5 */
} tw_attribute_kind;

typedef struct tw_attribute_info {
    size_t size; /* of this struct */
    const char *name;
    tw_attribute_kind kind;
    const char *default_text;
    const char *const *choices; /* ends with NULL; NULL unless it is a choice */
} tw_attribute_info;

/* Each gives NULL for what does not exist, so a loop from code 1 lists all operators. */
TW_API const tw_op_info *tw_op_describe(tw_opcode code);
TW_API const tw_op_info *tw_op_find(const char *name);
TW_API const tw_tensor_info *tw_op_input(tw_opcode code, int index);
TW_API const tw_tensor_info *tw_op_output(tw_opcode code, int index);
TW_API const tw_attribute_info *tw_op_attribute(tw_opcode code, int index);

/* Attributes as text, the same in every locale; an integer may be `true` or `false`. Setting checks
 * the spelling, and tw_validate the value. Getting gives the shortest text that sets it again. */
TW_API tw_status tw_op_set(tw_op *op, const char *attribute, const char *text, tw_error *error);
TW_API tw_status tw_op_get(const tw_op *op, const char *attribute, char *text, size_t capacity,
                           tw_error *error);

TW_END_DECLS

#endif
