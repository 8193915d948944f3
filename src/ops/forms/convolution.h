/* The forms of <twinop/families/convolution.h>, for ops.h. */
TWI_DECLARE_FORM(conv, 3, 1, 6);
TWI_DECLARE_FORM(conv_transpose, 3, 1, 8);
TWI_DECLARE_FORM(conv_integer, 2, 1, 6);
TWI_DECLARE_FORM(q_linear_conv, 3, 1, 6);
