/* A process that talks to the driver in the runner's stead, so that its death costs nothing else.
 * It is a fork of the runner, which must therefore never call a driver itself: PoCL hangs in a
 * child that is forked after that. It does not outlive the runner. */
#ifndef VALIDATION_WORKER_H
#define VALIDATION_WORKER_H

#include <sys/types.h>

#include "validation/worker/whereabouts.h"

enum { MAX_WORKERS = 256 };

/* Starts zeroed. */
struct worker {
    pid_t pid; /* 0 if there is none */
    int socket;
    int output; /* a file in memory, for all that it prints */
    struct whereabouts *whereabouts;
    char *received;
    size_t length;
    double looked, cpu_seconds, overtime;
};

/* Runs in the worker, and gives the answer to a request. After the last one it is called with NULL,
 * to clean up. */
typedef json_t *worker_service(void *user, const json_t *request, struct whereabouts *whereabouts);

void worker_start(struct worker *worker, worker_service *service, void *user);

/* The worker has `seconds` to answer, or to enter a step with a limit of its own. */
void worker_send(struct worker *worker, const json_t *request, enum step step, double seconds);

/* Sleeps until one of these may have news, a signal comes, or a tenth of a second has passed. */
void workers_wait(const struct worker *const workers[], int count);

enum news { NO_NEWS, ANSWERED, LOST };

/* Never waits. The caller owns the message: an answer, or for a worker that crashed or hung the
 * fields of a case record that say so. A lost worker is then to be killed. */
enum news worker_news(struct worker *worker, json_t **message);

/* Waits for it. NO_NEWS means an interrupt. */
enum news worker_await(struct worker *worker, json_t **message);

/* In the worker: gives an answer ahead of the service's own. */
void worker_say(const json_t *answer);

/* What has been printed since the last call, or NULL. Release it with free. */
char *worker_take_output(const struct worker *worker);
/* In the worker: the same, but leaves it there. */
char *worker_own_output(void);
/* Passes it on to stderr, without control characters. NULL is ignored. */
void worker_show_output(const char *output);

/* These do nothing if there is no worker. The first lets an idle one start to clean up. The second
 * gives it some seconds to, and says how it crashed or hung, or gives NULL. */
void worker_dismiss(const struct worker *worker);
json_t *worker_stop(struct worker *worker, double seconds);
void worker_kill(struct worker *worker);

#endif
