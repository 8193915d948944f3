/* A use of the library, again and again, with another of its calls failing each time. */
#ifndef TESTS_FAILING_SWEEP_H
#define TESTS_FAILING_SWEEP_H

#include "tests/failing/mock.h"
#include "tests/library/support.h"

/* An assertion that costs nothing while it holds, and tells which call failed. */
#define require(condition, ...) ((condition) ? (void)0 : give_up(#condition, __VA_ARGS__))
_Noreturn void give_up(const char *condition, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Makes a call that is given &error. If it fails, that must be for the failure that it met, and
 * `unchanged` must hold. It is then made again with nothing failing, and must succeed. */
#define ATTEMPT(call, unchanged)                                     \
    for (tw_status status_ = TW_OK, again_ = 1; again_;              \
         watching = false, again_ = must_repeat(status_, unchanged)) \
    watching = true, status_ = (call)
bool must_repeat(tw_status status, bool unchanged);

/* For what gives no status. */
#define WATCH(statement) (watching = true, (statement), watching = false)

/* While it is true no call fails or takes a turn, but objects and blocks are still counted.
 * Gives what it was. */
bool spare(bool spared);

typedef void scenario(const void *user);

/* Runs it with no failure. Gives the number of its calls, and adds to the known sites. */
long survey(enum resource resource, scenario *use, const void *user);

/* Fails each call once, and then from each call on. All that a run makes must be released. */
void sweep(enum resource resource, scenario *use, const void *user);

#endif
