/* The forms of <twinop/families/activation.h>, for ops.h. */
