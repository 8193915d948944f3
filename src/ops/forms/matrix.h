/* The forms of <twinop/families/matrix.h>, for ops.h. */
