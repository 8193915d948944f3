/* Ctrl-C, and the SIGTERM with which a scheduler ends a job. */
#ifndef VALIDATION_INTERRUPT_H
#define VALIDATION_INTERRUPT_H

/* From here on, either ends the command at once. */
void interrupt_catch(void);

/* From here on, the first one is only noted, so that the command can leave its files whole. */
void interrupt_defer(void);

/* The signal that was noted, or 0. */
int interrupted(void);

/* Ends the command as a noted SIGTERM would have. */
void interrupt_pass_on(void);

#endif
