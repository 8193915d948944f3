/* The library, with each OpenCL call and each allocation failing in turn. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/failing/imports.h"
#include "tests/failing/plans.h"
#include "validation/run/selection.h"
#include "validation/support/json.h"
#include "validation/support/memory.h"

static const char *const devices[] = {"Mock CPU", "Mock Narrow", "Mock Hopper"};

static void sweep_both(scenario *use, const void *user)
{
    sweep(OPENCL, use, user);
    sweep(HEAP, use, user);
}

/* A list may lack a device whose driver failed, but then says so when that one is asked for. */
static tw_status find(const char *name, bool *found)
{
    tw_device_list *list = NULL;
    const tw_device_info *device = NULL;
    tw_status status = tw_device_list_open(&list, &error);
    if (status == TW_OK)
        status = tw_device_list_pick(list, name, &device, &error);
    *found = device && !strcmp(device->name, name) &&
             device->tensor_cores == !strcmp(name, "Mock Hopper");
    tw_device_list_release(list);
    return status;
}

static void list_devices(const void *name)
{
    bool found = false;
    ATTEMPT(find(name, &found), !found);
    require(found, "%s", (const char *)name);
}

static void watch_nothing(void *user, const tw_launch_info *launch)
{
    (void)user, (void)launch;
}

static const char *rewrite_to_itself(void *user, const char *source, const char *options)
{
    (void)user, (void)options;
    return source;
}

static void wrap_queue(const void *owner)
{
    const tw_context_options options = {sizeof options, .cache_dir = "cache"};
    tw_context *context = NULL;
    ATTEMPT(tw_context_wrap(tw_context_queue(owner), &options, &context, &error), !context);
    require(tw_context_device(context)->tensor_cores, "it is not the device that it was");
    WATCH(tw_context_release(context));
}

static void sweep_contexts(void)
{
    for (int i = 0; i < COUNT(devices); i++)
        sweep_both(list_devices, devices[i]);
    tw_context *owner = attempt_open("Hopper", (tw_context_options){.no_cache = true});
    sweep_both(wrap_queue, owner);
    tw_context_release(owner);
}

/* Only Hopper's way of building takes a binary from a build that failed. */
#define HOPPER_CASE "mat_mul dtype=f16 a.shape=2048x1024 b.shape=1024x1024"

static void sweep_caches(void)
{
    const struct use uses[] = {{"CPU", .c = case_of("copy dtype=u8 shape=100")},
                               {"Narrow", .c = case_of("quantize shape=4x3 y.dtype=qu8 y.scale=2")},
                               {"Hopper", .c = case_of("copy dtype=u8 shape=0")},
                               {"Hopper", .c = case_of(HOPPER_CASE)}};
    for (int i = 0; i < COUNT(uses); i++) {
        struct use use = uses[i];
        use.options = (tw_context_options){.cache_dir = "cache", .log = log_to_text};
        use.cold = true;
        sweep_both(open_and_use, &use);
        use.cold = false;
        use.plain_open = true;
        use.options.watch = watch_nothing;
        use.options.rewrite = rewrite_to_itself;
        use.options.no_fallback = true;
        survey(OPENCL, open_and_use, &use); /* fills the cache */
        sweep_both(open_and_use, &use);
    }
}

/* On a sound driver this build fails, so each message is right that names it or the failure. */
static void fail_to_build(const void *c)
{
    const tw_op op = ((const struct test_case *)c)->op;
    const bool spared = spare(true);
    tw_context *context = attempt_open(
        "Narrow",
        (tw_context_options){.build_options = "-DBROKEN", .no_cache = true, .log = log_to_text});
    spare(spared);
    tw_desc desc = DENSE(TW_U8, 3);
    tw_plan *plan = NULL;
    tw_status status = TW_OK;
    WATCH(status = tw_configure(context, &op, IN(&desc), OUT(&desc), &plan, &error));
    require(status != TW_OK && !plan && *error.message, "a broken program was built");
    spare(true);
    WATCH(status = tw_configure(context, &op, IN(&desc), OUT(&desc), &plan, &error));
    require(status == TW_DEVICE_FAILURE && strstr(error.message, "CL_BUILD_PROGRAM_FAILURE") &&
                strstr(error.message, "the mock's log"),
            "%s", error.message);
    error = (tw_error){0};
    *logged = 0;
    spare(spared);
    WATCH(tw_context_release(context));
}

static void compute(const void *device)
{
    const bool spared = spare(true);
    tw_context *context = attempt_open(device, (tw_context_options){.no_cache = true});
    spare(spared);
    const tw_op copy = tw_op_default(TW_COPY), polar = tw_op_default(TW_MAGNITUDE_PHASE);
    const tw_desc x = DENSE(TW_U8, 3), gradient = DENSE(TW_S16, 1, 2);
    tw_desc y = tw_desc_unset(), magnitude = y, phase = y;
    char text[] = "...", first[] = "........", second[] = "........";
    ATTEMPT(tw_compute(context, &copy, (const tw_desc *[]){&x}, (const void *[]){"abc"}, 1,
                       (tw_desc *[]){&y}, (void *[]){text}, 1, &error),
            y.rank == TW_RANK_UNSET && !strcmp(text, "..."));
    require(!strcmp(text, "abc") && y.rank == 1, "%s", text);
    ATTEMPT(tw_compute(context, &polar, (const tw_desc *[]){&gradient, &gradient},
                       (const void *[]){"abcd", "efgh"}, 2, (tw_desc *[]){&magnitude, &phase},
                       (void *[]){first, second}, 2, &error),
            magnitude.rank == TW_RANK_UNSET && *first == '.' && *second == '.');
    WATCH(tw_context_release(context));
}

START_TEST(every_opencl_function_fails_in_contexts_caches_builds_and_computations)
{
    sweep_contexts();
    sweep_caches();
    sweep_both(fail_to_build, case_of("copy shape=1"));
    for (int i = 0; i < COUNT(devices); i++)
        sweep_both(compute, devices[i]);
    assert_imports_failed("\"$BUILD\"/.libs/libtwinop.[as]*");
}
END_TEST

/* The device's own variant is gpu, and the file asks for cpu. */
static void tune_and_use(const void *c)
{
    const tw_knobs knobs = {.at[TW_KNOB_AHEAD] = tw_knob_value("cpu", TW_KNOB_AHEAD, 0)};
    const tw_context_options options = {.no_cache = true, .log = log_to_text, .tuning_file = "t"};
    char entry[TW_TUNING_ENTRY_BYTES] = "";
    write_text("t", "twinop tuning 1\ndamaged\n");
    *logged = 0;
    tw_context *context = attempt_open("Hopper", options);
    tw_plan *plan = attempt_configure(context, c, "cpu", &knobs);
    ATTEMPT(tw_plan_tuning_entry(plan, entry, &error), !*entry);
    ATTEMPT(tw_tuning_store("t", entry, &error), true);
    WATCH(tw_plan_release(plan));
    WATCH(tw_context_release(context));
    context = attempt_open("Hopper", options);
    use_plan(context, c);
    const bool spared = spare(true);
    plan = attempt_configure(context, c, NULL, NULL);
    require(!memcmp(tw_plan_knobs(plan), &knobs, sizeof knobs), "the tuning is lost");
    spare(spared);
    WATCH(tw_plan_release(plan));
    WATCH(tw_context_release(context));
}

START_TEST(a_tuning_is_stored_and_loaded_or_the_call_says_why_not)
{
    sweep_both(tune_and_use, case_of("copy dtype=u8 shape=100"));
}
END_TEST

static void set_attributes(const void *user)
{
    (void)user;
    const tw_op usual = tw_op_default(TW_RESIZE);
    tw_op op = usual;
    char text[64] = "";
    ATTEMPT(tw_op_set(&op, "scales", "1,0.5", &error),
            !memcmp((const char *)&op, (const char *)&usual, sizeof op));
    ATTEMPT(tw_op_get(&op, "scales", text, sizeof text, &error), !*text);
    require(!strcmp(text, "1,0.5"), "%s", text);
}

START_TEST(an_attribute_is_set_whole_or_not_at_all)
{
    sweep(HEAP, set_attributes, NULL);
}
END_TEST

/* The runner's, which is tried here as this program has the allocator. */
START_TEST(a_text_that_cannot_grow_ends_the_command_with_status_2)
{
    int status = 0;
    if (!fork()) {
        struct text text;
        fputs("first", text_open(&text));
        turns_doom((struct doom){HEAP, .number = 1});
        WATCH(fprintf(text.stream, "%100000d", 0));
        _exit(EXIT_SUCCESS);
    }
    ck_assert(wait(&status) > 0 && WIFEXITED(status));
    ck_assert_int_eq(WEXITSTATUS(status), 2);
}
END_TEST

struct tour {
    const char *device;
    tw_context *context;
    json_t *seen;
    int swept;
};

/* Whether no case before has come to these kernels with this operator. */
static bool is_new(struct tour *tour, const struct test_case *c)
{
    tw_plan *plan = attempt_configure(tour->context, c, NULL, NULL);
    struct text key;
    attempt_run(tour->context, plan, c);
    fprintf(text_open(&key), "%s %s %d", c->info->name, tw_plan_variant(plan),
            tw_plan_scratch_bytes(plan) > 0);
    for (int i = 0; tw_plan_launch(plan, i); i++)
        fprintf(key.stream, " %p %s", (const void *)tw_plan_launch(plan, i)->source,
                tw_plan_launch(plan, i)->kernel);
    WATCH(tw_plan_release(plan));
    const bool seen = json_object_get(tour->seen, text_close(&key));
    json_object_set_new(tour->seen, key.chars, json_true());
    free(key.chars);
    return !seen;
}

/* A case is swept if it makes a call from a place that none before has. */
static bool visit(void *user, const struct selected *selected)
{
    struct tour *tour = user;
    const struct use use = {tour->device, selected->c, {.no_cache = true}, .plain_open = true};
    spare(true);
    if (selected->c->refuse != TW_OK || !is_new(tour, selected->c))
        return true;
    const int known = turns->site_count;
    survey(OPENCL, open_and_use, &use);
    survey(HEAP, open_and_use, &use);
    if (turns->site_count > known || getenv("ALL_FAULTS")) {
        sweep_both(open_and_use, &use);
        tour->swept++;
    }
    return true;
}

START_TEST(every_engine_fails_cleanly_or_falls_back_to_the_right_launches)
{
    const struct selection_options options = {.has_suite = true,
                                              .suite = getenv("ALL_FAULTS") ? SUITE_PRECOMMIT
                                                                            : SUITE_SMOKE,
                                              .shard = 1,
                                              .shards = 1};
    struct selection selection;
    struct problem problem;
    ck_assert_msg(selection_open(&options, &selection, &problem), "%s", problem.text);
    for (int i = 0; i < COUNT(devices); i++) {
        struct tour tour = {devices[i],
                            attempt_open(devices[i], (tw_context_options){.no_cache = true}),
                            .seen = json_object()};
        ck_assert(selection_each(&selection, visit, &tour, &problem));
        printf("# %s: %zu kinds of plan, %d swept\n", tour.device, json_object_size(tour.seen),
               tour.swept);
        ck_assert_int_gt(tour.swept, 0);
        tw_context_release(tour.context);
        json_decref(tour.seen);
    }
    selection_free(&selection);
}
END_TEST

SUITE("failing library", every_opencl_function_fails_in_contexts_caches_builds_and_computations,
      a_tuning_is_stored_and_loaded_or_the_call_says_why_not,
      an_attribute_is_set_whole_or_not_at_all,
      a_text_that_cannot_grow_ends_the_command_with_status_2,
      every_engine_fails_cleanly_or_falls_back_to_the_right_launches)
