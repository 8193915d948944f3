/* For elementwise steps that a GPU's instructions bound, and not its memory. */
#ifndef TWI_PLANNERS_TUNING_H
#define TWI_PLANNERS_TUNING_H

#include "src/opencl/step.h"

/* Fewer vectors in registers, and more of them to pay for a work-item's set-up. */
void twi_mark_busy(twi_step *step);

/* For a kernel that uses kernels/common/steps.cl, and whose y is quantized. */
void twi_define_modest_scales(twi_step *step);

#endif
