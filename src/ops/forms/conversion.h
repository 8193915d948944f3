/* The forms of <twinop/families/conversion.h>, for ops.h. */
