/* What the parts of a trial share. */
#ifndef VALIDATION_TRIAL_STEPS_H
#define VALIDATION_TRIAL_STEPS_H

#include "validation/judge/judge.h"
#include "validation/run/trial.h"

#define TRIAL_NO_MEMORY "this machine has too little free memory for it"

struct trial {
    const struct trial_setup *setup;
    const struct backend *backend;
    const struct test_case *c;
    struct outcome *outcome;
    struct truth truth;
    struct arena arena;
    bool filled;  /* the truth and the arena are */
    bool starved; /* a variant was left out for want of memory, so the others make no pass */
    struct strength strength;
    double copy_seconds; /* 0 until it is timed */
    /* Of a plug-in, for the first run; its state is NULL once that is over. */
    struct prepared early;
};

/* trial_steps.c: calls of the backend, each announced, and what their answers make of the outcome.
 */
void trial_announce(const struct trial *trial, enum step step, const char *variant);
tw_status trial_prepare(struct trial *trial, const char *variant, struct prepared *prepared,
                        tw_error *error);
tw_status trial_launch(struct trial *trial, const struct prepared *prepared, tw_error *error);
void trial_release(struct trial *trial, const struct prepared *prepared);
/* Says whether the finding was a failure. */
bool trial_conclude(struct trial *trial, struct finding *finding);
void trial_conclude_status(struct trial *trial, const tw_error *error, enum step step);

/* trial_timing.c. The timing's variant stays NULL if there is nothing to time. */
bool trial_measure(struct trial *trial, const struct prepared *prepared, struct timing *timing);
void trial_keep_fastest(struct trial *trial, const struct prepared *prepared,
                        const struct timing *timing);
/* Our own kernel on the same memory, beside a user's. If it cannot be timed, that is no fault of
 * theirs. */
void trial_time_ours(struct trial *trial);

/* trial_refusal.c: a case that is to be refused. */
void trial_refusal(struct trial *trial);

#endif
