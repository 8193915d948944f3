/* The forms of <twinop/families/pooling.h>, for ops.h. */
#define TWI_TYPES_REAL_OR_BYTE (TWI_TYPES_REAL | TW_DTYPE_BIT(TW_U8) | TW_DTYPE_BIT(TW_S8))

TWI_DECLARE_FORM(average_pool, 1, 1, 7);
TWI_DECLARE_FORM(global_pool, 1, 1, 0);
TWI_DECLARE_FORM(max_pool, 1, 2, 7);
TWI_DECLARE_FORM(resize, 1, 1, 12);

/* The axes of x from 2 on, a bit for each. */
uint32_t twi_spatial_axes(const twi_call *call);
