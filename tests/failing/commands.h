/* The command on the mock driver, again and again, with another of its calls failing each time. */
#ifndef TESTS_FAILING_COMMANDS_H
#define TESTS_FAILING_COMMANDS_H

#include "tests/command/subprocess.h"
#include "tests/failing/turns.h"

#define ON_MOCK " --device 'Mock CPU' "
/* A case that fails, as the mock writes nothing for it. */
#define UNWRITTEN "--case 'abs dtype=s8 shape=2' --shrink-time 0"

/* An .npy file of some bytes. */
void write_array(const char *path);

struct errand {
    const char *arguments; /* text for the shell */
    int status;            /* when nothing fails */
    const char *finding;   /* what it then says is wrong, if that is as good a cause as any */
    /* The files that it writes, up to a NULL. Each holds some old text before, unless `fresh`. */
    const char *outputs[5];
    bool fresh;
    /* Asserts what holds after any run. May be NULL. */
    void (*check)(const struct errand *errand, int status);
};

/* An assertion that tells which call failed, and what the command printed. */
#define expect(condition) ((condition) ? (void)0 : unexpected(#condition, __LINE__))
void unexpected(const char *condition, int line);

/* What the latest run printed, on both streams. */
bool said(const char *words);

bool is_old(const char *path);
/* Whether a file is as the run with no failure left it. */
bool is_right(const char *path);

/* A `check` for a command that writes whole files. */
void check_whole_or_old(const struct errand *errand, int status);

/* After each run of a sweep: it exited by itself, left no stray file, passed only if it does when
 * nothing fails, and said what ran out if that changed its status. */

/* Fails the first calls from each site, once and from then on, but passes over the sites of the
 * test's earlier errands. ALL_FAULTS=1 takes every call. */
void sweep_errand(const struct errand *errand, enum resource resource, long calls_of_each_site);

/* Runs it with files limited to sizes from 0 up to what it needs. */
void sweep_file_sizes(const struct errand *errand);

#endif
