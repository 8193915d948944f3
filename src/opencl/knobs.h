/* How knobs reach a step. */
#ifndef TWI_KNOBS_H
#define TWI_KNOBS_H

#include "src/opencl/plan.h"

bool twi_has_knobs(const tw_knobs *knobs);

/* Sets the plan's variant by its knobs. Its steps start with that. */
tw_status twi_turn_knobs(tw_plan *plan, tw_error *error);

/* A planner's own choice, which a knob overrides. */
void twi_prefer(twi_step *step, tw_knob knob, int value);

/* A kernel may need a value of its own. Fails if no step has kept that of some knob. */
tw_status twi_check_knobs(tw_plan *plan, tw_error *error);

#endif
