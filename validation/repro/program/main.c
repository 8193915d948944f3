/* The work runs in a child, which tells its parent of each step. So a crash, a hang, and even a
 * driver that calls exit(0) all end in status 1. */
#include "validation/repro/program/program.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* However short the timeout is, a driver has this long to load. */
enum { LOAD_SECONDS = 5, MOST_ROUNDS = 1000000000 };

/* Its strings are literals, which lie at the same place in both processes. */
static struct progress {
    const char *step, *excuse;
    double seconds; /* that the step may take; 0 for no limit */
    bool finished;
    enum verdict verdict;
} progress = {.step = "starting"};

static int to_parent = -1;

static void tell_parent(void)
{
    if (to_parent >= 0 && write(to_parent, &progress, sizeof progress) < 0)
        _exit(NO_VERDICT);
}

void enter_step(const char *step, bool timed)
{
    const bool loading = strstr(step, "device");
    progress.step = step;
    progress.seconds = timed ? fmax(repro.timeout, loading * LOAD_SECONDS) : 0;
    /* A child that hangs is not to outlive a parent that was killed. */
    if (to_parent >= 0)
        alarm(timed ? (unsigned)progress.seconds + 2 * LOAD_SECONDS : 0);
    tell_parent();
}

void excuse(const char *reason)
{
    progress.excuse = reason;
    tell_parent();
}

/* It runs no exit handler, since a driver's may crash or hang. */
_Noreturn void finish(enum verdict verdict)
{
    if (verdict == FAULTY && progress.excuse) {
        printf("NO VERDICT: %s\n", progress.excuse);
        verdict = NO_VERDICT;
    } else if (verdict == FAULTY) {
        puts("FAIL");
    } else if (verdict == SOUND && to_parent < 0) {
        puts("PASS");
    }
    fflush(stdout);
    progress.finished = true;
    progress.verdict = verdict;
    tell_parent();
    _exit(verdict);
}

/* False if the child is late. */
static bool follow(int from_child)
{
    struct pollfd news = {.fd = from_child, .events = POLLIN};
    while (!progress.finished) {
        if (!poll(&news, 1, progress.seconds > 0 ? (int)ceil(progress.seconds * 1000) : -1))
            return false;
        if (read(from_child, &progress, sizeof progress) <= 0)
            break;
    }
    return true;
}

/* It returns only if the device is sound. */
static void test_in_child(const char *selector, int rounds)
{
    int ends[2], ending = 0;
    progress.finished = false;
    const pid_t child = pipe(ends) ? -1 : fork();
    if (child < 0) {
        perror("cannot start a process");
        finish(NO_VERDICT);
    }
    close(ends[child != 0]);
    if (!child) {
        to_parent = ends[1];
        fcntl(to_parent, F_SETFD, FD_CLOEXEC);
        test_device(selector, rounds);
        finish(SOUND);
    }
    if (!follow(ends[0])) {
        kill(child, SIGKILL);
        printf("a hang: no answer for %g s while %s\n", progress.seconds, progress.step);
        finish(FAULTY);
    }
    close(ends[0]);
    if (progress.finished && progress.verdict != SOUND)
        exit(progress.verdict);
    waitpid(child, &ending, 0);
    if (progress.finished)
        return;
    if (WIFSIGNALED(ending))
        printf("a crash: signal %d (%s) while %s\n", WTERMSIG(ending), strsignal(WTERMSIG(ending)),
               progress.step);
    else
        printf("the driver exited with status %d while %s\n", WEXITSTATUS(ending), progress.step);
    finish(FAULTY);
}

static void notice_exit(void)
{
    printf("the driver exited while %s\n", progress.step);
    finish(FAULTY);
}

static int print_sources(void)
{
    for (const struct program *program = repro.programs; program->source; program++) {
        char *options = join(program->options), *source = join(program->source);
        fprintf(stderr, "options: %s\n", options);
        fputs(source, stdout);
        free(options);
        free(source);
    }
    return SOUND;
}

static int usage(FILE *stream, int status)
{
    fputs("usage: repro [DEVICE] [--repeat N] [--in-process] [--source]\n"
          "  DEVICE        an index, gpu, cpu, or part of a name; default: $TWINOP_DEVICE\n"
          "  --repeat N    run N rounds, up to the first that fails\n"
          "  --in-process  no child and no time limit, for a debugger\n"
          "  --source      print the kernels, and their options on stderr\n"
          "Exit status: 0 sound, 1 the fault is there, 2 no device that can run this.\n",
          stream);
    return status;
}

int main(int argc, char *argv[])
{
    const char *selector = NULL;
    long rounds = repro.rounds;
    bool in_process = false;
    for (int i = 1; i < argc; i++) {
        char *rest = "";
        if (!strcmp(argv[i], "--source"))
            return print_sources();
        if (!strcmp(argv[i], "--help"))
            return usage(stdout, SOUND);
        if (!strcmp(argv[i], "--in-process"))
            in_process = true;
        else if (!strcmp(argv[i], "--repeat") && i + 1 < argc)
            rounds = strtol(argv[++i], &rest, 10);
        else if (*argv[i] != '-' && !selector)
            selector = argv[i];
        else
            return usage(stderr, NO_VERDICT);
        if (*rest || rounds < 1 || rounds > MOST_ROUNDS)
            return usage(stderr, NO_VERDICT);
    }
    selector = selector && *selector ? selector : getenv("TWINOP_DEVICE");
    selector = selector && *selector ? selector : NULL;
    setvbuf(stdout, NULL, _IOLBF, 0);
    signal(SIGCHLD, SIG_DFL);
    if (in_process) {
        atexit(notice_exit);
        test_device(selector, (int)rounds);
    }
    for (long done = 0; !in_process && done < (repro.process_per_round ? rounds : 1); done++)
        test_in_child(selector, repro.process_per_round ? 1 : (int)rounds);
    finish(SOUND);
}
