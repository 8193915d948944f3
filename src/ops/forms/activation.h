/* The forms of <twinop/families/activation.h>, for ops.h. Those with no attribute are `unary`. */

TWI_DECLARE_FORM(celu, 1, 1, 1);
TWI_DECLARE_FORM(clip, 1, 1, 2);
TWI_DECLARE_FORM(elu, 1, 1, 1);
TWI_DECLARE_FORM(gelu, 1, 1, 1);
TWI_DECLARE_FORM(hard_sigmoid, 1, 1, 2);
TWI_DECLARE_FORM(leaky_relu, 1, 1, 1);
TWI_DECLARE_FORM(selu, 1, 1, 2);
TWI_DECLARE_FORM(swish, 1, 1, 1);
TWI_DECLARE_FORM(thresholded_relu, 1, 1, 1);
