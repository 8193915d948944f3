#include "validation/worker/discovery.h"

#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#include "validation/report/view.h"
#include "validation/support/interrupt.h"

/* The ICD loader reads a folder with a file for each driver. This one links to those that work. */
static char *sound_folder;

json_t *list_devices(void *user, const json_t *request, struct whereabouts *whereabouts)
{
    (void)user, (void)whereabouts;
    tw_device_list *list = NULL;
    if (!request || tw_device_list_open(&list, NULL) != TW_OK)
        return NULL;
    json_t *array = json_array();
    for (int i = 0; tw_device_list_get(list, i); i++) {
        json_t *record = json_device(tw_device_list_get(list, i));
        json_object_set_new(record, "index", json_integer(i));
        json_array_append_new(array, record);
    }
    tw_device_list_release(list);
    return array;
}

json_t *ask_once(worker_service *service, void *user, double timeout, struct problem *problem)
{
    struct worker worker;
    json_t *request = json_object(), *message = NULL;
    worker_start(&worker, service, user);
    worker_send(&worker, request, STEP_LISTING, timeout ? fmax(timeout, LEAST_START_SECONDS) : 30);
    const enum news news = worker_await(&worker, &message);
    json_decref(request);
    if (news == ANSWERED) {
        json_decref(worker_stop(&worker, LEAST_START_SECONDS)); /* a run would tell of it again */
        return message;
    }
    char *output = worker_take_output(&worker);
    problem_set(problem, "%s%s%.600s", message ? text_field(message, "reason") : "interrupted",
                output ? "\n" : "", output ? output : "");
    free(output);
    json_decref(message);
    worker_kill(&worker);
    return NULL;
}

static void find_drivers(const char *folder, glob_t *found)
{
    char *pattern = formatted("%s/*.icd", folder);
    glob(pattern, 0, NULL, found);
    free(pattern);
}

/* Drivers are added one by one, since two may work alone and clash together, as those with
 * different versions of LLVM do. One that adds no device can only do harm. */
static void try_driver(const char *path, size_t *device_count, double timeout, json_t *broken)
{
    struct problem problem;
    char *target = realpath(path, NULL), *link = formatted("%s/%s", sound_folder, basename(path));
    const bool linked = target && !symlink(target, link);
    json_t *devices = linked ? ask_once(list_devices, NULL, timeout, &problem) : NULL;
    if (json_array_size(devices) > *device_count)
        *device_count = json_array_size(devices);
    else
        unlink(link);
    if (linked && !devices && !interrupted()) {
        json_array_append_new(broken, json_pack("{so so}", "driver", json_text(path), "reason",
                                                json_text(problem.text)));
        problem_prefix(&problem, "twinop: leaving out the driver %s", path);
        worker_show_output(problem.text);
    }
    json_decref(devices);
    free(target);
    free(link);
}

static const char *variable_or(const char *name, const char *otherwise)
{
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

static bool hide_broken_drivers(double timeout, json_t *broken, const struct problem *first)
{
    glob_t drivers = {0};
    find_drivers(
        variable_or("OCL_ICD_VENDORS", variable_or("OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors")),
        &drivers);
    sound_folder = formatted("%s/twinop-drivers.XXXXXX", variable_or("TMPDIR", P_tmpdir));
    const bool ok =
        drivers.gl_pathc && mkdtemp(sound_folder) && !setenv("OCL_ICD_VENDORS", sound_folder, 1);
    size_t device_count = 0;
    if (ok)
        print_line(stderr, "twinop: %.*s; trying the drivers one by one",
                   (int)strcspn(first->text, "\n"), first->text);
    for (size_t i = 0; ok && i < drivers.gl_pathc; i++)
        try_driver(drivers.gl_pathv[i], &device_count, timeout, broken);
    globfree(&drivers);
    return ok;
}

json_t *discover(worker_service *service, void *user, double timeout, json_t *broken,
                 struct problem *problem)
{
    json_t *answer = ask_once(service, user, timeout, problem);
    if (!answer && !interrupted() && !sound_folder && hide_broken_drivers(timeout, broken, problem))
        answer = ask_once(service, user, timeout, problem);
    if (answer)
        *problem->text = 0;
    if (answer || interrupted())
        return answer;
    json_array_append_new(
        broken, json_pack("{ss so}", "driver", "unknown", "reason", json_text(problem->text)));
    problem_prefix(problem, "a driver failed, so there is no device");
    return NULL;
}

void discovery_end(void)
{
    if (!sound_folder)
        return;
    glob_t links = {0};
    find_drivers(sound_folder, &links);
    for (size_t i = 0; i < links.gl_pathc; i++)
        unlink(links.gl_pathv[i]);
    globfree(&links);
    rmdir(sound_folder);
    free(sound_folder);
    sound_folder = NULL;
}
