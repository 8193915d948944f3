/* Eight threads on the mock driver. A real one has locks of its own, which put the threads in order
 * and so would hide the library's races from ThreadSanitizer. */
#include "tests/failing/mock.h"

#include <twinop/tuning.h>

#include "tests/failing/crowd.h"

/* The mock computes only the copy. Of the other jobs, the launches are counted. */
static _Thread_local int launches;
static int right_launches[JOBS];

static void count_launch(void *user, const tw_launch_info *launch)
{
    (void)user;
    launches += launch->kernel != NULL;
}

static bool has_right_launches(const struct job *job, const float x[], const void *y)
{
    int number = 0;
    while (job_of(number).op.code != job->op.code)
        number++;
    const bool right = launches == right_launches[number] &&
                       (job->op.code != TW_COPY || ((const float *)y)[LENGTH - 1] == x[LENGTH - 1]);
    launches = 0;
    return right;
}

/* It is promised one thread at a time. */
static const char *count_rewrite(void *count, const char *source, const char *options)
{
    (void)options;
    ++*(long *)count;
    return source;
}

static void crowd_on(const char *device, const char *cache)
{
    long rewrites = 0;
    tw_context_options options = {sizeof options,           .cache_dir = cache,
                                  .no_cache = true,         .watch = count_launch,
                                  .rewrite = count_rewrite, .rewrite_user = &rewrites,
                                  .tuning_file = "t"};
    tw_context *context = NULL;
    static float data[LENGTH];
    const long before = mock_source_builds;
    assert_ok(tw_context_open(device, &options, &context, &error));
    for (int i = 0; i < JOBS; i++) {
        struct job job = job_of(i);
        char entry[TW_TUNING_ENTRY_BYTES];
        tw_plan *plan = NULL;
        launches = 0;
        assert_ok(tw_compute(context, &job.op, (const tw_desc *[]){&job.x}, (const void *[]){data},
                             1, (tw_desc *[]){&job.y}, (void *[]){data}, 1, &error));
        right_launches[i] = launches;
        assert_ok(tw_configure(context, &job.op, IN(&job.x), OUT(&job.y), &plan, &error));
        assert_ok(tw_plan_tuning_entry(plan, entry, &error));
        assert_ok(tw_tuning_store("t", entry, &error));
        tw_plan_release(plan);
    }
    tw_context_release(context);
    const long programs = mock_source_builds - before;

    options.no_cache = false;
    for (int warm = 0; warm < 2; warm++) {
        assert_ok(tw_context_open(device, &options, &context, &error));
        crowd(context, 4, has_right_launches);
        ck_assert_int_eq(mock_source_builds - before, 2 * programs);
        ck_assert_int_eq(turns->objects, 0);
    }
}

START_TEST(eight_threads_build_each_program_once_and_leave_nothing)
{
    crowd_on("CPU", "cpu");
    crowd_on("Narrow", "narrow");
    crowd_on("Hopper", "hopper");
}
END_TEST

SUITE("races", eight_threads_build_each_program_once_and_leave_nothing)
