#include "validation/command/command.h"
#include "validation/report/view.h"

static void print_device(int index, const tw_device_info *device)
{
    printf("%d: ", index);
    print_one_line(stdout, device->name);
    fputs(" (", stdout);
    print_one_line(stdout, device->platform);
    printf(")\n   %s, %u compute units, %.1f GiB, %s subnormals, driver ",
           tw_device_kind_name(device->kind), (unsigned)device->compute_units,
           (double)device->memory_bytes / (1 << 30), device->subnormals ? "keeps" : "may flush");
    print_one_line(stdout, device->driver);
    putchar('\n');
}

enum exit_status command_devices(const struct options *options, struct problem *problem)
{
    tw_device_list *list = NULL;
    tw_error error;
    if (options->arguments.count || tw_device_list_open(&list, &error) != TW_OK) {
        problem_set(problem, "%s",
                    options->arguments.count ? "devices takes no argument" : error.message);
        return EXIT_BAD_INPUT;
    }
    json_t *array = json_array();
    int count = 0;
    for (const tw_device_info *device; (device = tw_device_list_get(list, count)); count++) {
        json_t *record = json_device(device);
        json_object_set_new(record, "index", json_integer(count));
        json_array_append_new(array, record);
        if (!options->json)
            print_device(count, device);
    }
    if (options->json) {
        json_dumpf(array, stdout, JSON_INDENT(2));
        putchar('\n');
    }
    json_decref(array);
    tw_device_list_release(list);
    if (count)
        return EXIT_PASSED;
    problem_set(problem, "there is no OpenCL device; install your GPU's driver, or the package "
                         "pocl-opencl-icd to run on the CPU");
    return EXIT_BAD_INPUT;
}
