#include "validation/mutate/host.h"

#include <inttypes.h>
#include <stdlib.h>

#include "validation/mutate/reach.h"
#include "validation/mutate/rules.h"
#include "validation/support/clock.h"
#include "validation/support/random.h"
#include "validation/worker/serve.h"

struct host {
    struct rig rig; /* with the hooks */
    const json_t *request;
    json_t *programs, *probed;
    double launched; /* by effort_of */
    char *rewritten;
};

double effort_of(const struct rig *rig, pid_t process)
{
    clockid_t clock = 0;
    struct timespec used = {0};
    if (!runs_on_host(rig))
        return now();
    if (!clock_getcpuclockid(process, &clock))
        clock_gettime(clock, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

static json_t *program_key(const char *source, const char *build_options)
{
    return json_taking(formatted("%0*" PRIx64 " %s", SOURCE_KEY_LENGTH,
                                 random_fold(0, source, strlen(source)), build_options));
}

static const char *rewrite(void *user, const char *source, const char *build_options)
{
    struct host *host = user;
    const json_t *bug = json_object_get(host->request, "bug");
    json_t *key = program_key(source, build_options);
    const json_t *place =
        json_object_getn(json_object_get(bug, "places"), json_string_value(key), SOURCE_KEY_LENGTH);
    free(host->rewritten);
    host->rewritten = NULL;
    if (place) {
        const int begin = (int)json_integer_value(place);
        host->rewritten =
            plant_bug(source, (enum bug_kind)integer_field(bug, "kind"), begin,
                      begin + (int)integer_field(bug, "length"), text_field(bug, "after"));
    } else if (json_equal(key, json_object_get(host->request, "probe"))) {
        json_decref(host->probed);
        host->probed = json_text(source);
        host->rewritten = probe_source(source);
    }
    json_decref(key);
    return host->rewritten;
}

static void watch(void *user, const tw_launch_info *launch)
{
    struct host *host = user;
    if (!launch->kernel)
        return;
    if (!json_object_size(host->programs))
        host->launched = effort_of(&host->rig, 0);
    json_t *key = program_key(launch->source, launch->build_options);
    const char *name = json_string_value(key);
    if (!json_object_get(host->programs, name))
        json_object_set_new(host->programs, name, json_object());
    json_object_set_new(json_object_get(host->programs, name), launch->kernel, json_true());
    json_decref(key);
}

static void set_up(struct host *host, const struct rig *rig, const char *cache)
{
    static const char *const variables[] = {"POCL_CACHE_DIR", "CUDA_CACHE_PATH",
                                            "MESA_SHADER_CACHE_DIR", "XDG_CACHE_HOME"};
    for (int i = 0; *cache && i < COUNT(variables); i++)
        setenv(variables[i], cache, 1);
    host->rig = *rig;
    struct backend_options *options = &host->rig.options.backend;
    options->watch = watch;
    options->rewrite = rewrite;
    options->watch_user = options->rewrite_user = host;
}

json_t *host_mutants(void *user, const json_t *request, struct whereabouts *whereabouts)
{
    static struct host host;
    if (!host.rig.options.backend.rewrite)
        set_up(&host, user, text_field(request, "cache"));
    host.request = request;
    host.programs = json_object();
    json_t *answer = serve_cases(&host.rig, request, whereabouts);
    if (json_object_size(host.programs))
        json_object_set_new(answer, "effort", json_real(effort_of(&host.rig, 0) - host.launched));
    json_object_set_new(answer, "programs", host.programs);
    json_object_set_new(answer, "source", host.probed);
    host.probed = NULL;
    return answer;
}
