#include "validation/command/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "validation/command/command.h"

/* The handler may run on one of a driver's threads. */
static atomic_bool deferring, received;

static void on_interrupt(int signal)
{
    (void)signal;
    if (atomic_exchange(&received, true) || !deferring)
        _exit(EXIT_INTERRUPTED);
}

void interrupt_catch(void)
{
    sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESTART},
              NULL);
}

/* A driver's compiler may have put a handler of its own in place by now. */
void interrupt_defer(void)
{
    deferring = true;
    interrupt_catch();
}

bool interrupted(void)
{
    return received;
}
