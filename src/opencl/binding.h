/* The buffers of a run, checked against its plan. */
#ifndef TWI_BINDING_H
#define TWI_BINDING_H

#include "src/opencl/plan.h"

typedef struct twi_binding {
    cl_mem buffers[TWI_SLOTS]; /* NULL for what is omitted or empty */
    size_t scratch_offset;
    bool in_place;
} twi_binding;

tw_status twi_check_scratch_offset(size_t offset, tw_error *error);
tw_status twi_bind(const tw_plan *plan, const tw_run_args *args, twi_binding *binding,
                   tw_error *error);

#endif
