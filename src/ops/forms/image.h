/* The forms of <twinop/families/image.h>, for ops.h. */

#define TWI_TYPES_BYTE TW_DTYPE_BIT(TW_U8)
#define TWI_TYPES_PIXEL (TW_DTYPE_BIT(TW_U8) | TW_DTYPE_BIT(TW_S16))

TWI_DECLARE_FORM(abs_diff, 2, 1, 0);
TWI_DECLARE_FORM(filter, 1, 1, 2);
TWI_DECLARE_FORM(gradient, 1, 2, 2);
TWI_DECLARE_FORM(histogram, 1, 1, 3);
TWI_DECLARE_FORM(integral_image, 1, 1, 0);
TWI_DECLARE_FORM(threshold, 1, 1, 6);
TWI_DECLARE_FORM(warp_affine, 1, 1, 4);
