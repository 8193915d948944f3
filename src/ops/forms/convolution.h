/* The forms of <twinop/families/convolution.h>, for ops.h. */
