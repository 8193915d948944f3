/* The forms of <twinop/families/unary.h>, for ops.h. */

#define TWI_TYPES_NEGATABLE (TW_DTYPE_BIT(TW_BOOL) | TW_DTYPE_BIT(TW_U8))

TWI_DECLARE_FORM(abs, 1, 1, 1);
TWI_DECLARE_FORM(is_inf, 1, 1, 2);
TWI_DECLARE_FORM(neg, 1, 1, 1);
TWI_DECLARE_FORM(predicate, 1, 1, 0);
TWI_DECLARE_FORM(unary, 1, 1, 0);

/* Defines a form from x to y, which may overwrite it. */
#define TWI_UNARY_FORM(form, checker, table)                                         \
    const twi_form twi_form_##form = {.inputs = {TWI_TENSOR("x", .in_place = true)}, \
                                      .outputs = {TWI_TENSOR("y")},                  \
                                      .attributes = (table),                         \
                                      .check = (checker)}

/* y has the type and the shape of x. */
tw_status twi_check_unary(twi_call *call, tw_error *error);
