/* What this process may use of the machine, within the limits of its container or job. */
#ifndef VALIDATION_MACHINE_H
#define VALIDATION_MACHINE_H

#include <stdint.h>

int usable_cores(void);

/* In bytes: three quarters of the memory. */
uint64_t spare_memory(void);

#endif
