#include "validation/support/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <unistd.h>

/* The handler may run on one of a driver's threads. */
static atomic_bool deferring;
static atomic_int received;

/* SIGTERM may well come twice: to the process, and to its group. */
static void on_signal(int number)
{
    if ((atomic_exchange(&received, number) && number == SIGINT) || !deferring)
        _exit(128 + number);
}

static void catch_signal(int number)
{
    sigaction(number, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
}

void interrupt_catch(void)
{
    catch_signal(SIGINT);
    signal(SIGXFSZ, SIG_IGN);
}

/* A driver's compiler may have put a handler of its own in place by now. */
void interrupt_defer(void)
{
    deferring = true;
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* as it is under nohup */
        catch_signal(SIGHUP);
    signal(SIGPIPE, SIG_IGN);
}

int interrupted(void)
{
    return received;
}

void interrupt_pass_on(void)
{
    if (!received || received == SIGINT)
        return;
    signal(received, SIG_DFL);
    raise(received);
}
