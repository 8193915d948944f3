/* Ctrl-C, which always gives EXIT_INTERRUPTED. */
#ifndef VALIDATION_INTERRUPT_H
#define VALIDATION_INTERRUPT_H

#include <stdbool.h>

/* From here on, it ends the command at once. */
void interrupt_catch(void);

/* From here on, the first one is only noted. A second still ends the command, in case a kernel
 * never does. */
void interrupt_defer(void);
bool interrupted(void);

#endif
