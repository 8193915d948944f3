/* The forms of <twinop/families/movement.h>, for ops.h. */
