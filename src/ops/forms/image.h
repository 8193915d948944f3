/* The forms of <twinop/families/image.h>, for ops.h. */
