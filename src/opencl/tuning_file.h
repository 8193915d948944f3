/* Tuning files, whose format docs/tuning.md gives. */
#ifndef TWI_TUNING_FILE_H
#define TWI_TUNING_FILE_H

#include "src/opencl/plan.h"

typedef struct twi_tuning {
    char variant[32];
    tw_knobs knobs;
} twi_tuning;

/* Fails only for want of memory. `file` may be NULL, as in tw_context_options. */
tw_status twi_tunings_load(tw_context *context, const char *file, tw_error *error);

bool twi_find_tuning(const tw_context *context, const twi_call *call, twi_tuning *tuning);

/* tuning_class.c. False if it does not fit. */
bool twi_append_class(const twi_call *call, char *text, size_t capacity);

#endif
