/* The forms of <twinop/families/pooling.h>, for ops.h. */
