/* The forms of <twinop/families/unary.h>, for ops.h. */
