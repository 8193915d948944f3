/* The forms of <twinop/families/normalization.h>, for ops.h. */
TWI_DECLARE_FORM(softmax, 1, 1, 1);
TWI_DECLARE_FORM(layer_normalization, 3, 3, 3);
TWI_DECLARE_FORM(rms_normalization, 2, 1, 3);
TWI_DECLARE_FORM(batch_normalization, 5, 3, 3);
TWI_DECLARE_FORM(instance_normalization, 3, 1, 1);
TWI_DECLARE_FORM(group_normalization, 3, 1, 3);
TWI_DECLARE_FORM(lp_normalization, 1, 1, 2);
TWI_DECLARE_FORM(lrn, 1, 1, 4);
