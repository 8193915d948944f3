#include "validation/mutate/crew.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "validation/mutate/host.h"
#include "validation/run/pool.h"
#include "validation/support/clock.h"
#include "validation/support/path.h"

static const double SECONDS_TO_DIE = 10;

bool crew_open(struct crew *crew, struct rig *rig, int jobs, struct problem *problem)
{
    const char *place = getenv("TMPDIR");
    place = place && *place ? place : "/tmp";
    char *folder = formatted("%s/twinop-mutate-XXXXXX", place);
    if (!mkdtemp(folder)) {
        problem_set(problem, "cannot make a folder in %s: %s", place, strerror(errno));
        free(folder);
        return false;
    }
    *crew = (struct crew){rig, folder, .count = jobs ? jobs : usual_jobs(rig)};
    for (int i = 0; i < crew->count; i++)
        crew->hands[i].cache = formatted("%s/%d", folder, i);
    return true;
}

void crew_close(struct crew *crew)
{
    for (int i = 0; i < crew->count; i++)
        crew_replace(crew, i, true);
    for (int i = 0; i < crew->count; i++) {
        worker_kill(&crew->hands[i].worker);
        free(crew->hands[i].cache);
    }
    if (crew->folder)
        remove_folder(crew->folder);
    free(crew->folder);
}

/* A GPU's driver is slow to let a process go, and the other workers are not to wait for that. */
static bool is_dying(struct hand *hand)
{
    siginfo_t info = {0};
    if (!hand->dying)
        return false;
    waitid(P_PID, (id_t)hand->worker.pid, &info, WEXITED | WNOHANG | WNOWAIT);
    if (!info.si_pid && now() < hand->killed + SECONDS_TO_DIE)
        return true;
    worker_kill(&hand->worker);
    return hand->dying = false;
}

static void send_waiting(struct crew *crew, struct hand *hand)
{
    if (!hand->waiting || is_dying(hand))
        return;
    if (!hand->worker.pid) {
        if (hand->forgets)
            remove_folder(hand->cache);
        hand->forgets = false;
        mkdir(hand->cache, S_IRWXU);
        json_object_set_new(hand->waiting, "cache", json_text(hand->cache));
        worker_start(&hand->worker, host_mutants, crew->rig);
    }
    worker_send(&hand->worker, hand->waiting, STEP_OWN, rig_start_timeout(crew->rig));
    json_decref(hand->waiting);
    hand->waiting = NULL;
    hand->busy = true;
}

void crew_send(struct crew *crew, int hand, json_t *request)
{
    crew->hands[hand].waiting = must(request);
    send_waiting(crew, &crew->hands[hand]);
}

void crew_wait(const struct crew *crew)
{
    const struct worker *workers[MAX_WORKERS] = {0};
    int count = 0;
    bool any_waits = false;
    for (const struct hand *hand = crew->hands; hand < crew->hands + crew->count; hand++) {
        if (hand->busy || hand->waiting)
            workers[count++] = &hand->worker;
        any_waits |= hand->waiting != NULL;
    }
    workers_wait(workers, count);
    /* The socket of a worker that is dying is always ready. */
    if (any_waits)
        usleep(300);
}

json_t *crew_collect(struct crew *crew, int number)
{
    struct hand *hand = &crew->hands[number];
    json_t *message = NULL;
    send_waiting(crew, hand);
    const enum news news = hand->busy ? worker_news(&hand->worker, &message) : NO_NEWS;
    if (news == NO_NEWS)
        return NULL;
    hand->busy = false;
    free(worker_take_output(&hand->worker));
    if (news == LOST || json_object_get(message, "spoiled"))
        crew_replace(crew, number, false);
    return message;
}

void crew_replace(struct crew *crew, int number, bool forget)
{
    struct hand *hand = &crew->hands[number];
    json_decref(hand->waiting);
    hand->waiting = NULL;
    hand->busy = false;
    hand->forgets |= forget;
    if (!hand->worker.pid || hand->dying)
        return;
    kill(-hand->worker.pid, SIGKILL);
    hand->dying = true;
    hand->killed = now();
}
