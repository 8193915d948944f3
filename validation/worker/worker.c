#include "validation/worker/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "validation/report/progress.h"
#include "validation/report/view.h"
#include "validation/support/clock.h"
#include "validation/support/interrupt.h"

enum { OWN_SOCKET = 3, OUTPUT_BYTES = 1 << 20, CHUNK_BYTES = 1 << 16, TICK_MS = 100 };
static const double GRACE_SECONDS = 3, LONG_ABSENCE = 0.5, MOST_OVERTIME = 3600;

static void need(bool done)
{
    if (done)
        return;
    perror("twinop: cannot start a worker; try fewer --jobs");
    exit(2);
}

/* A message is a line of JSON. A peer that is gone is noticed by the one who waits for it. */
static void send_message(int socket, const json_t *message)
{
    char *text = must(json_dumps(message, JSON_COMPACT));
    const size_t length = strlen(text) + 1;
    text[length - 1] = '\n';
    for (size_t done = 0; done < length;) {
        const ssize_t sent = send(socket, text + done, length - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            break;
        done += sent < 0 ? 0 : (size_t)sent;
    }
    free(text);
}

void worker_say(const json_t *answer)
{
    send_message(OWN_SOCKET, answer);
}

/* In a group of its own, Ctrl-C cannot make a driver's compiler fail, and the runner can kill all
 * that the driver starts. A flood of crashes is not to fill the disk with cores. */
static void leave_runner(pid_t runner, int socket, int output)
{
    setpgid(0, 0);
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) || getppid() != runner)
        _exit(EXIT_FAILURE);
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    signal(SIGHUP, SIG_IGN);
    signal(SIGPIPE, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    dup2(socket, OWN_SOCKET);
    fcntl(OWN_SOCKET, F_SETFD, FD_CLOEXEC);
    closefrom(OWN_SOCKET + 1);
}

static struct whereabouts *own_whereabouts;

/* It is no crash of the driver's. */
static void starve(void)
{
    own_whereabouts->starved = true;
    _exit(EXIT_FAILURE);
}

static _Noreturn void serve(worker_service *service, void *user, struct whereabouts *whereabouts)
{
    own_whereabouts = whereabouts;
    when_out_of_memory = starve;
    FILE *requests = must(fdopen(OWN_SOCKET, "r"));
    char *line = NULL;
    size_t size = 0;
    while (getline(&line, &size, requests) > 0) {
        json_t *request = must(json_loads(line, 0, NULL));
        json_t *answer = must(service(user, request, whereabouts));
        fflush(stdout);
        worker_say(answer);
        json_decref(answer);
        json_decref(request);
    }
    if (!feof(requests) && errno == ENOMEM)
        starve();
    free(line);
    json_decref(service(user, NULL, whereabouts));
    exit(EXIT_SUCCESS);
}

void worker_start(struct worker *worker, worker_service *service, void *user)
{
    const pid_t runner = getpid();
    const struct timeval patience = {(time_t)GRACE_SECONDS, 0};
    struct rlimit files = {OUTPUT_BYTES, OUTPUT_BYTES};
    int sockets[2];
    getrlimit(RLIMIT_FSIZE, &files);
    *worker = (struct worker){.output = memfd_create("output", MFD_CLOEXEC | MFD_ALLOW_SEALING),
                              .whereabouts =
                                  mmap(NULL, sizeof *worker->whereabouts, PROT_READ | PROT_WRITE,
                                       MAP_SHARED | MAP_ANONYMOUS, -1, 0)};
    /* The seal stops a driver that prints without end. */
    need(worker->output >= 0 && worker->whereabouts != MAP_FAILED &&
         !ftruncate(worker->output,
                    files.rlim_cur < OUTPUT_BYTES ? (off_t)files.rlim_cur : OUTPUT_BYTES) &&
         !fcntl(worker->output, F_ADD_SEALS, F_SEAL_GROW) &&
         !socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) &&
         !setsockopt(sockets[0], SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience));
    /* Whoever started us may have left it ignored, which would hide how a worker ended. */
    signal(SIGCHLD, SIG_DFL);
    fflush(NULL);
    worker->pid = fork();
    need(worker->pid >= 0);
    if (!worker->pid) {
        leave_runner(runner, sockets[1], worker->output);
        serve(service, user, worker->whereabouts);
    }
    setpgid(worker->pid, 0);
    close(sockets[1]);
    worker->socket = sockets[0];
}

void worker_send(struct worker *worker, const json_t *request, enum step step, double seconds)
{
    struct whereabouts *whereabouts = worker->whereabouts;
    whereabouts->launched = false;
    whereabouts->passes = whereabouts->launch_count = 0;
    *whereabouts->variant = 0;
    whereabouts_enter(whereabouts, step, seconds);
    worker->overtime = 0;
    worker->looked = now();
    send_message(worker->socket, request);
}

void workers_wait(const struct worker *const workers[], int count)
{
    struct pollfd sockets[MAX_WORKERS];
    for (int i = 0; i < count; i++)
        sockets[i] = (struct pollfd){.fd = workers[i]->socket, .events = POLLIN};
    poll(sockets, (nfds_t)count, TICK_MS);
}

/* It stays a zombie, so that its group's number is not given out again before we kill that. */
static bool has_ended(const struct worker *worker, double patience, int *ending)
{
    for (const double deadline = now() + patience;; usleep(1000)) {
        siginfo_t info = {0};
        waitid(P_PID, (id_t)worker->pid, &info, WEXITED | WNOHANG | WNOWAIT);
        *ending = info.si_code == CLD_EXITED ? W_EXITCODE(info.si_status, 0) : info.si_status;
        if (info.si_pid || now() >= deadline)
            return info.si_pid;
    }
}

/* The limit is for the driver. Our own reference may take longer, as long as it is computing. */
static bool is_late(struct worker *worker)
{
    struct whereabouts *whereabouts = worker->whereabouts;
    double deadline = whereabouts->deadline;
    clockid_t clock = 0;
    struct timespec used = {0};
    const double away = now() - worker->looked;
    worker->looked += away;
    /* If the whole job was suspended, the worker lost that time too. */
    if (away > LONG_ABSENCE)
        atomic_compare_exchange_strong(&whereabouts->deadline, &deadline, deadline + away);
    if (away > LONG_ABSENCE || worker->looked < deadline)
        return false;
    if (whereabouts->step != STEP_OWN || clock_getcpuclockid(worker->pid, &clock) ||
        clock_gettime(clock, &used))
        return deadline == whereabouts->deadline;
    const double before = worker->cpu_seconds, more = fmax(whereabouts->seconds, GRACE_SECONDS);
    worker->cpu_seconds = (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
    if ((worker->overtime && worker->cpu_seconds == before) || worker->overtime > MOST_OVERTIME)
        return true;
    worker->overtime += more;
    atomic_compare_exchange_strong(&whereabouts->deadline, &deadline, now() + more);
    return false;
}

/* Says whether the other end is still open. */
static bool receive(struct worker *worker)
{
    char chunk[CHUNK_BYTES];
    ssize_t got = 0;
    while ((got = recv(worker->socket, chunk, sizeof chunk, MSG_DONTWAIT)) > 0) {
        worker->received = resized(worker->received, worker->length + (size_t)got, 1);
        memcpy(worker->received + worker->length, chunk, (size_t)got);
        worker->length += (size_t)got;
        if (chunk[got - 1] == '\n')
            return true;
    }
    return got < 0 && (errno == EAGAIN || errno == EINTR);
}

enum news worker_news(struct worker *worker, json_t **message)
{
    const bool open = receive(worker);
    const char *end = worker->length ? memchr(worker->received, '\n', worker->length) : NULL;
    if (end) {
        const size_t used = (size_t)(end + 1 - worker->received);
        *message = json_loadb(worker->received, used, 0, NULL);
        memmove(worker->received, end + 1, worker->length -= used);
        if (*message)
            return ANSWERED;
        kill(worker->pid, SIGABRT); /* its memory is garbled */
    } else if (open && !is_late(worker)) {
        return NO_NEWS;
    }
    int ending = 0;
    /* A process closes its socket early on its way out, and a GPU may be slow to let it go. */
    const double patience = fmax(GRACE_SECONDS, worker->whereabouts->deadline - now());
    const bool ended = has_ended(worker, open && !end ? 0 : patience, &ending);
    *message = whereabouts_of_loss(worker->whereabouts, ended ? &ending : NULL);
    return LOST;
}

enum news worker_await(struct worker *worker, json_t **message)
{
    enum news news = NO_NEWS;
    while (!interrupted() && (news = worker_news(worker, message)) == NO_NEWS)
        workers_wait((const struct worker *[]){worker}, 1);
    return news;
}

static char *read_output(int file)
{
    const off_t length = lseek(file, 0, SEEK_CUR);
    if (length <= 0)
        return NULL;
    char *text = zeroed((size_t)length + 1, 1);
    for (ssize_t i = pread(file, text, (size_t)length, 0); i-- > 0;)
        if (!text[i])
            text[i] = ' ';
    return text;
}

char *worker_take_output(const struct worker *worker)
{
    char *text = read_output(worker->output);
    if (text)
        lseek(worker->output, 0, SEEK_SET);
    return text;
}

char *worker_own_output(void)
{
    return read_output(STDERR_FILENO);
}

void worker_show_output(const char *output)
{
    if (output)
        progress_clear();
    for (size_t length = 0; output && *output; output += length + (output[length] != 0)) {
        length = strcspn(output, "\n");
        print_line(stderr, "%.*s", (int)length, output);
    }
}

void worker_dismiss(const struct worker *worker)
{
    if (worker->pid)
        shutdown(worker->socket, SHUT_WR);
}

json_t *worker_stop(struct worker *worker, double seconds)
{
    json_t *loss = NULL, *reason = NULL;
    int ending = 0;
    if (!worker->pid)
        return NULL;
    whereabouts_enter(worker->whereabouts, STEP_CLOSING, seconds);
    worker->looked = now();
    worker_dismiss(worker);
    const bool lost = worker_await(worker, &loss) == LOST;
    if (lost && (!has_ended(worker, 0, &ending) || ending) && !interrupted())
        reason = json_incref(json_object_get(loss, "reason"));
    char *output = worker_take_output(worker);
    worker_show_output(output);
    free(output);
    json_decref(loss);
    worker_kill(worker);
    return reason;
}

/* One that is stuck in the kernel's half of a driver cannot die yet, and is left to. */
void worker_kill(struct worker *worker)
{
    int ending = 0;
    if (!worker->pid)
        return;
    kill(-worker->pid, SIGKILL);
    if (has_ended(worker, GRACE_SECONDS, &ending))
        waitpid(worker->pid, NULL, 0);
    close(worker->socket);
    close(worker->output);
    munmap(worker->whereabouts, sizeof *worker->whereabouts);
    free(worker->received);
    *worker = (struct worker){0};
}
