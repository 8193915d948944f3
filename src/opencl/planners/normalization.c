#include <math.h>

#include "src/opencl/engines/engines.h"

extern const char twi_source_mean_stddev_norm[];

/* The kernel says what each scalar is. */
tw_status twi_plan_mean_stddev_norm(tw_plan *plan, tw_error *error)
{
    const tw_desc *x = &plan->call.in[0].desc;
    const double length = (double)x->shape[x->rank - 1];
    const double shrink = ldexp(1, -3 - ilogb(length));
    twi_step *step = twi_add_step(plan, twi_source_mean_stddev_norm, x);
    twi_define_type(step, "T", x->dtype);
    twi_add_tensor(step, TWI_INPUT);
    twi_add_tensor(step, TWI_OUTPUT);
    twi_add_float(step, sqrtf(plan->call.op.mean_stddev_norm.epsilon));
    twi_add_float(step, (float)shrink);
    twi_add_float(step, (float)(1 / (2 * length * shrink)));
    twi_add_float(step, (float)(1 / length));
    return twi_map_rows(step, 2, error);
}
