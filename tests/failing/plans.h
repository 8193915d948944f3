/* A case's plan on the mock driver, run the way that takes the most calls: on an out-of-order
 * queue, with a wait list, an event, sub-buffers and the caller's scratch memory. */
#ifndef TESTS_FAILING_PLANS_H
#define TESTS_FAILING_PLANS_H

#include <twinop/tuning.h>

#include "tests/failing/sweep.h"
#include "validation/case/case.h"

/* It lasts as long as the test. */
const struct test_case *case_of(const char *line);

/* These are attempts, and give what they come to. `options` needs no size. */
tw_context *attempt_open(const char *device, tw_context_options options);
tw_plan *attempt_configure(tw_context *context, const struct test_case *c, const char *variant,
                           const tw_knobs *knobs);
/* Gives the trace. It asserts that the run allocates nothing. */
uint64_t attempt_run(tw_context *context, tw_plan *plan, const struct test_case *c);

/* Configures, runs and releases. Whichever variant the plan comes to, the driver must get just what
 * it gets for that variant from a new context with nothing failing. And the context must then make
 * the plan that it would have made anyway. */
void use_plan(tw_context *context, const struct test_case *c);

struct use {
    const char *device;
    const struct test_case *c;
    tw_context_options options;
    bool cold;       /* the cache is emptied first */
    bool plain_open; /* no call fails until the context is open */
};

/* A scenario: opens a context, uses a plan and releases both. */
void open_and_use(const void *use);

#endif
