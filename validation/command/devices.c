#include "validation/command/command.h"
#include "validation/report/view.h"
#include "validation/worker/discovery.h"

static void print_device(int index, const tw_device_info *device)
{
    printf("%d: ", index);
    print_one_line(stdout, device->name);
    fputs(" (", stdout);
    print_one_line(stdout, device->platform);
    printf(")\n   %s, %u compute units, ", tw_device_kind_name(device->kind),
           (unsigned)device->compute_units);
    if (device->memory_bytes < INT64_MAX) /* a plug-in need name no limit */
        printf("%.1f GiB, ", (double)device->memory_bytes / (1 << 30));
    printf("%s subnormals, driver ", device->subnormals ? "keeps" : "may flush");
    print_one_line(stdout, device->driver);
    putchar('\n');
}

/* A plug-in tells only of the device that it opens. */
static json_t *list_plugin_device(const struct rig_options *options, struct problem *problem)
{
    struct rig rig;
    json_t *array = NULL;
    if (rig_open(options, &rig, problem)) {
        json_object_set_new(rig.device_record, "index", json_integer(0));
        array = must(json_pack("[O]", rig.device_record));
    }
    rig_close(&rig);
    return array;
}

enum exit_status command_devices(struct options *options, struct problem *problem)
{
    if (options->arguments.count) {
        problem_set(problem, "devices takes no argument");
        return EXIT_BAD_INPUT;
    }
    const char *backend = options->rig.backend_name;
    json_t *array = backend && strcmp(backend, opencl_backend.name) != 0
                        ? list_plugin_device(&options->rig, problem)
                        : discover(list_devices, NULL, options->rig.timeout, NULL, problem);
    if (!array)
        return EXIT_BAD_INPUT;
    const size_t count = json_array_size(array);
    for (size_t i = 0; !options->json && i < count; i++) {
        const tw_device_info device = device_of(json_array_get(array, i));
        print_device((int)i, &device);
    }
    if (options->json) {
        json_dumpf(array, stdout, JSON_INDENT(2));
        putchar('\n');
    }
    json_decref(array);
    if (count)
        return EXIT_PASSED;
    problem_set(problem, "there is no OpenCL device; install your GPU's driver, or the package "
                         "pocl-opencl-icd to run on the CPU");
    return EXIT_BAD_INPUT;
}
