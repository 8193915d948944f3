#include "validation/worker/whereabouts.h"

#include <signal.h>
#include <sys/wait.h>

#include "validation/support/clock.h"

void whereabouts_enter(struct whereabouts *whereabouts, enum step step, double seconds)
{
    whereabouts->deadline = now() + seconds;
    whereabouts->seconds = seconds;
    whereabouts->step = step;
}

void whereabouts_watch(void *user, const tw_launch_info *launch)
{
    struct whereabouts *whereabouts = user;
    whereabouts->deadline = now() + whereabouts->seconds;
    whereabouts->launched |= launch->kernel != NULL;
    if (!launch->kernel || !*whereabouts->launches[0].kernel)
        whereabouts->launch_count = 0;
    if (whereabouts->launch_count == SEEN_LAUNCHES || whereabouts->step == STEP_TIMING)
        return;
    struct seen_launch *seen = &whereabouts->launches[whereabouts->launch_count++];
    snprintf(seen->kernel, sizeof seen->kernel, "%s", launch->kernel ? launch->kernel : "");
    snprintf(seen->build_options, sizeof seen->build_options, "%s", launch->build_options);
    seen->dimensions = launch->dimensions;
    memcpy(seen->global, launch->global, sizeof seen->global);
    memcpy(seen->local, launch->local, sizeof seen->local);
}

/* A driver that runs wild may have written here too, so nothing is taken on trust. */
static void add_launches(struct whereabouts *whereabouts, struct outcome *outcome)
{
    for (int i = 0; i < whereabouts->launch_count && i < SEEN_LAUNCHES; i++) {
        struct seen_launch *seen = &whereabouts->launches[i];
        seen->kernel[sizeof seen->kernel - 1] = 0;
        seen->build_options[sizeof seen->build_options - 1] = 0;
        tw_launch_info launch = {.kernel = *seen->kernel ? seen->kernel : NULL,
                                 .build_options = seen->build_options,
                                 .dimensions = seen->dimensions & 3};
        memcpy(launch.global, seen->global, sizeof seen->global);
        memcpy(launch.local, seen->local, sizeof seen->local);
        outcome_add_launch(outcome, &launch);
    }
}

json_t *whereabouts_of_loss(struct whereabouts *whereabouts, const int *ending)
{
    const char *step = step_name(whereabouts->step);
    struct outcome outcome = {.tolerance_used = NAN, .passes = whereabouts->passes};
    json_t *record = json_object(), *signal = NULL;
    if (whereabouts->starved) {
        outcome_set(&outcome, STATUS_ERROR, "the worker ran out of memory while %s", step);
        outcome_set_symptom(&outcome, "no memory while %s", step);
    } else if (!ending) {
        outcome_set(&outcome, STATUS_TIMEOUT, "no answer for %.3g s while %s", whereabouts->seconds,
                    step);
        outcome_set_symptom(&outcome, "a hang while %s", step);
    } else if (WIFSIGNALED(*ending)) {
        const int number = WTERMSIG(*ending);
        signal = sigabbrev_np(number) ? json_sprintf("SIG%s", sigabbrev_np(number))
                                      : json_sprintf("signal %d", number);
        outcome_set(&outcome, STATUS_CRASH, "%s (%s) while %s%s", json_string_value(signal),
                    strsignal(number), step,
                    number == SIGKILL ? "\nthe system may have run out of memory" : "");
        outcome_set_symptom(&outcome, "%s while %s", json_string_value(signal), step);
    } else {
        outcome_set(&outcome, STATUS_CRASH, "the process exited with status %d while %s",
                    WEXITSTATUS(*ending), step);
        outcome_set_symptom(&outcome, "an exit while %s", step);
    }
    whereabouts->variant[sizeof whereabouts->variant - 1] = 0;
    outcome_add_variant(&outcome, whereabouts->variant);
    add_launches(whereabouts, &outcome);
    outcome_record(&outcome, record);
    outcome_free(&outcome);
    if (signal)
        json_object_set_new(record, "signal", signal);
    return record;
}
