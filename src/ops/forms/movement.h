/* The forms of <twinop/families/movement.h>, for ops.h. */
TWI_DECLARE_FORM(concat, 8, 1, 1);
TWI_DECLARE_FORM(depth_to_space, 1, 1, 2);
TWI_DECLARE_FORM(expand, 1, 1, 0);
TWI_DECLARE_FORM(gather, 2, 1, 1);
TWI_DECLARE_FORM(gather_elements, 2, 1, 1);
TWI_DECLARE_FORM(pad, 1, 1, 4);
TWI_DECLARE_FORM(slice, 1, 1, 4);
TWI_DECLARE_FORM(space_to_depth, 1, 1, 2);
TWI_DECLARE_FORM(split, 1, 4, 3);
TWI_DECLARE_FORM(tile, 1, 1, 1);
TWI_DECLARE_FORM(transpose, 1, 1, 1);
TWI_DECLARE_FORM(trilu, 1, 1, 2);
