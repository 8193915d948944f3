/* The forms of <twinop/families/reduction.h>, for ops.h. */
TWI_DECLARE_FORM(arg, 1, 1, 3);
TWI_DECLARE_FORM(cum_sum, 1, 1, 3);
TWI_DECLARE_FORM(reduce, 1, 1, 3);
TWI_DECLARE_FORM(reduce_log_sum_exp, 1, 1, 3);
TWI_DECLARE_FORM(reduce_prod, 1, 1, 3);
TWI_DECLARE_FORM(top_k, 1, 2, 4);

/* The axes of x that a checked call of each form works along, a bit for each. */
uint32_t twi_reduce_axes(const twi_call *call);
uint32_t twi_one_axis(const twi_call *call, int64_t axis);
