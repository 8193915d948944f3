/* Ctrl-C, the SIGTERM with which a scheduler ends a job, and the SIGHUP of a lost terminal. */
#ifndef VALIDATION_INTERRUPT_H
#define VALIDATION_INTERRUPT_H

/* From here on, each ends the command at once. A file that outgrows `ulimit -f` does not: the
 * write fails, as on a full disk. */
void interrupt_catch(void);

/* From here on, the first one is only noted, so that the command can leave its files whole. For
 * the same reason, a closed pipe becomes a failed write. */
void interrupt_defer(void);

/* The signal that was noted, or 0. */
int interrupted(void);

/* Ends the command as a noted SIGTERM or SIGHUP would have. */
void interrupt_pass_on(void);

#endif
