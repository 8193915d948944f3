/* The engines that know where a pixel is in its image. Each takes a step over images, whose first
 * operand is x. */
#ifndef TWI_ENGINES_IMAGES_H
#define TWI_ENGINES_IMAGES_H

#include "src/opencl/engines/engines.h"

/* For a kernel that finds its place with kernels/engines/images.cl, in bands of so many rows. */
tw_status twi_map_images(twi_step *step, const char *kernel, int band, tw_error *error);

/* The second operand is y, with its bins in the place of the columns. */
tw_status twi_count_pixels(twi_step *step, tw_error *error);

#endif
