/* What a context's watch is told, in runs and in rehearsals. */
#include <stdio.h>

#include "tests/library/support.h"

static char told[1 << 14];
static FILE *notes;
static int builds, launches;

static void note_argument(const tw_argument *argument)
{
    static const char *const kinds[] = {"value",     "input", "output", "scratch",
                                        "constants", "local", "null"};
    fprintf(notes, " %s%d", kinds[argument->kind], argument->index);
    for (size_t i = 0; argument->dtype == TW_F32 && i < argument->bytes / sizeof(float); i++)
        if (((const float *)argument->data)[i] != 0)
            fprintf(notes, ":%g", ((const float *)argument->data)[i]);
    for (size_t i = 0; argument->dtype == TW_S64 && i < argument->bytes / sizeof(int64_t); i++)
        fprintf(notes, ":%lld", (long long)((const int64_t *)argument->data)[i]);
}

static void watch(void *user, const tw_launch_info *launch)
{
    ck_assert_ptr_eq(user, told);
    assert_contains(launch->source, "kernel");
    ++*(launch->kernel ? &launches : &builds);
    fprintf(notes, "%s %s %zu", launch->kernel ? launch->kernel : "build", launch->build_options,
            launch->global[0]);
    for (int i = 0; i < launch->argument_count; i++)
        note_argument(&launch->arguments[i]);
    fputc('\n', notes);
    fflush(notes);
}

static void forget(void)
{
    rewind(notes);
    memset(told, 0, sizeof told);
    builds = launches = 0;
}

static tw_context *watched_context(const char *build_options)
{
    const tw_context_options options = {sizeof options,      build_options,  .no_cache = true,
                                        .no_fallback = true, .watch = watch, .watch_user = told};
    tw_context *context = NULL;
    notes = fmemopen(told, sizeof told, "w");
    assert_ok(tw_context_wrap(tw_context_queue(test_context()), &options, &context, &error));
    return context;
}

static tw_status configure(tw_context *context, tw_op op, tw_desc x, tw_plan_options options,
                           tw_plan **plan)
{
    tw_desc y = tw_desc_unset();
    options.size = sizeof options;
    return tw_configure_with(context, &op, IN(&x), OUT(&y), &options, plan, &error);
}

static tw_plan *watched_plan(tw_context *context, tw_op op, tw_desc x, tw_plan_options options)
{
    tw_plan *plan = NULL;
    assert_ok(configure(context, op, x, options, &plan));
    return plan;
}

START_TEST(a_failed_build_is_told_each_time_that_it_is_needed)
{
    const tw_op copy = tw_op_default(TW_COPY);
    tw_plan *plan = NULL;
    tw_context *context = watched_context("-Werror -DWIDTH=3");
    for (int i = 0; i < 2; i++)
        ck_assert_int_eq(configure(context, copy, DENSE(TW_U8, 3), (tw_plan_options){0}, &plan),
                         TW_DEVICE_FAILURE);
    ck_assert(builds == 2 && launches == 0);
    assert_contains(told, "-Werror -DWIDTH=3 0\n");
    tw_context_release(context);
}
END_TEST

START_TEST(a_launch_comes_with_its_buffers_constants_and_scalars)
{
    tw_context *context = watched_context(NULL);
    tw_desc x = DENSE(TW_QU8, 2);
    x.quant.scale = 0.5F;
    x.quant.zero = 9;
    tw_plan *plan = watched_plan(context, tw_op_default(TW_DEQUANTIZE), x, (tw_plan_options){0});
    assert_ok(run(plan, buffer_of(BYTES(9, 12), 2), filled_buffer(POISON, 8)));
    ck_assert_int_eq(launches, 1);
    assert_contains(told, " input0");
    assert_contains(told, " output0");
    assert_contains(told, " constants0:0.5:9");
    ck_assert_int_eq(tw_plan_launch(plan, 0)->argument_count, 0);
    tw_plan_release(plan);

    tw_op shift = tw_op_default(TW_SHIFT);
    assert_ok(tw_op_set(&shift, "by", "77", &error));
    plan = watched_plan(context, shift, DENSE(TW_U8, 100), (tw_plan_options){0});
    assert_ok(run(plan, counting_buffer(100), filled_buffer(POISON, 100)));
    assert_contains(told, " value0:77 ");
    tw_plan_release(plan);
    tw_context_release(context);
}
END_TEST

START_TEST(a_rehearsal_tells_what_a_run_would)
{
    enum { LENGTH = 1 << 20, OFFSET = 32 };
    static char of_run[sizeof told];
    const tw_op op = tw_op_default(TW_MEAN_STDDEV_NORM);
    const tw_desc x = DENSE(TW_F32, 2, LENGTH);
    const tw_box window = {{1, 0}, {2, LENGTH}};
    tw_context *context = watched_context(NULL);
    tw_plan *plan = watched_plan(context, op, x, (tw_plan_options){0});
    tw_plan *dry = watched_plan(context, op, x, (tw_plan_options){.dry = true});
    cl_mem data = filled_buffer(0, (size_t)tw_desc_bytes(&x));
    forget();
    assert_ok(run_with(
        plan, data, data,
        (tw_run_args){.window = &window,
                      .scratch_offset = OFFSET,
                      .scratch = filled_buffer(POISON, tw_plan_scratch_bytes(plan) + OFFSET)}));
    ck_assert_int_gt(launches, 1);
    assert_contains(told, " scratch0");
    memcpy(of_run, told, sizeof told);
    forget();
    assert_ok(tw_plan_rehearse(dry, &window, true, OFFSET, &error));
    ck_assert_str_eq(told, of_run);

    forget();
    assert_invalid(run(dry, data, data), "dry");
    assert_invalid(tw_plan_rehearse(dry, &(tw_box){{0, 0}, {1, 5}}, true, 0, &error),
                   "needs whole");
    assert_invalid(tw_plan_rehearse(dry, NULL, false, 3, &error), "multiple of 16");
    assert_invalid(tw_plan_rehearse(NULL, NULL, false, 0, &error), "plan is NULL");
    assert_invalid(
        tw_plan_rehearse(copy_plan(DENSE(TW_U8, 0), DENSE(TW_U8, 0)), NULL, false, 0, &error),
        "no watch");
    ck_assert_int_eq(launches, 0);
    tw_plan_release(plan);
    tw_plan_release(dry);
    tw_context_release(context);
}
END_TEST

START_TEST(no_workarounds_builds_a_program_of_its_own)
{
    const tw_op copy = tw_op_default(TW_COPY);
    tw_context *context = watched_context(NULL);
    tw_plan_release(watched_plan(context, copy, DENSE(TW_U8, 3), (tw_plan_options){0}));
    ck_assert_ptr_null(strstr(told, "NO_WORKAROUNDS"));
    tw_plan *plan =
        watched_plan(context, copy, DENSE(TW_U8, 3), (tw_plan_options){.no_workarounds = true});
    ck_assert_int_eq(builds, 2);
    cl_mem y = filled_buffer(POISON, 3);
    assert_ok(run(plan, counting_buffer(3), y));
    assert_contains(tw_plan_launch(plan, 0)->build_options, "-DNO_WORKAROUNDS");
    assert_bytes(y, 0, 1, 2);
    tw_plan_release(plan);
    tw_context_release(context);
}
END_TEST

static const char *add_to_copies(void *user, const char *source, const char *build_options)
{
    static char text[1 << 16];
    const int *addend = user;
    const char *end = strstr(source, "*y = x;") + strlen("*y = x");
    assert_contains(build_options, "-DT=u8");
    snprintf(text, sizeof text, "%.*s + (uchar)%d%s", (int)(end - source), source, *addend, end);
    return *addend ? text : NULL;
}

START_TEST(a_rewritten_program_is_never_taken_for_another)
{
    int addend = 0;
    const tw_context_options options = {sizeof options, .cache_dir = "cache",
                                        .rewrite = add_to_copies, .rewrite_user = &addend};
    for (int from_cache = 0; from_cache < 2; from_cache++) {
        tw_context *context = NULL;
        assert_ok(tw_context_wrap(tw_context_queue(test_context()), &options, &context, &error));
        for (int turn = 0; turn < 4; turn++) {
            addend = (turn + 1) % 3;
            tw_plan *plan = watched_plan(context, tw_op_default(TW_COPY), DENSE(TW_U8, 3),
                                         (tw_plan_options){0});
            cl_mem y = filled_buffer(POISON, 3);
            assert_ok(run(plan, counting_buffer(3), y));
            assert_bytes(y, addend, addend + 1, addend + 2);
            tw_plan_release(plan);
        }
        tw_context_release(context);
    }
}
END_TEST

SUITE("watch", a_rewritten_program_is_never_taken_for_another,
      a_failed_build_is_told_each_time_that_it_is_needed,
      a_launch_comes_with_its_buffers_constants_and_scalars, a_rehearsal_tells_what_a_run_would,
      no_workarounds_builds_a_program_of_its_own)
