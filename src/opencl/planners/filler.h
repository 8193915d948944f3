/* The element that a movement fills in. */
#ifndef TWI_FILLER_H
#define TWI_FILLER_H

#include <twinop/tensor.h>

/* The bits of a value, cast to the tensor's type or quantized by its one scale. */
uint64_t twi_filler(const tw_desc *desc, double value);

#endif
