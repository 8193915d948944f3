/* The forms of <twinop/families/reduction.h>, for ops.h. */
