/* The forms of <twinop/families/conversion.h>, for ops.h. */

#define TWI_TYPES_UNQUANTIZED (TWI_TYPES_ANY & ~TWI_TYPES_QUANTIZED)

TWI_DECLARE_FORM(cast, 1, 1, 1);
TWI_DECLARE_FORM(dynamic_quantize_linear, 1, 3, 0);
TWI_DECLARE_FORM(requantize, 1, 1, 0);
