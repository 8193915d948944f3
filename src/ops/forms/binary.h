/* The forms of <twinop/families/binary.h>, for ops.h. */
