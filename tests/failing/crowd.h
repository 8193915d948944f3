/* Eight threads on one context, from its first build until after its release. */
#ifndef TESTS_FAILING_CROWD_H
#define TESTS_FAILING_CROWD_H

#include "tests/library/support.h"

enum { THREADS = 8, JOBS = 4, LENGTH = 70000 };

/* An operator from one row of f32 to one output. Between them the jobs have constants, scratch
 * memory and several launches. */
struct job {
    tw_op op;
    tw_desc x, y;
};

struct job job_of(int number);

/* Says whether the run that this thread has just made is right. */
typedef bool run_judge(const struct job *job, const float x[], const void *y);

/* Threads meet both on one program and on different ones, and half of them have a queue of their
 * own. It releases the context while they still run, and asserts that every run was right. */
void crowd(tw_context *context, int rounds, run_judge *is_right);

#endif
