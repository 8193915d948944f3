/* The forms of <twinop/families/binary.h>, for ops.h. */

#define TWI_TYPES_TRUTH (TW_DTYPE_BIT(TW_BOOL) | TW_DTYPE_BIT(TW_U8))

TWI_DECLARE_FORM(arithmetic, 2, 1, 1);
TWI_DECLARE_FORM(bit_shift, 2, 1, 1);
TWI_DECLARE_FORM(bitwise, 2, 1, 0);
TWI_DECLARE_FORM(extremum, 8, 1, 0);
TWI_DECLARE_FORM(mod, 2, 1, 1);
TWI_DECLARE_FORM(p_relu, 2, 1, 1);
TWI_DECLARE_FORM(polar, 2, 1, 0);
TWI_DECLARE_FORM(pow, 2, 1, 1);
TWI_DECLARE_FORM(where, 3, 1, 0);

extern const char *const twi_overflows[];

/* Of the operators with the form `bitwise`, those that see each element as one truth. */
static inline bool twi_is_logical(tw_opcode code)
{
    return code == TW_AND || code == TW_OR || code == TW_XOR;
}
