/* The forms of <twinop/families/normalization.h>, for ops.h. */
