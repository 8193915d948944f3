/* Listing and selecting devices. The tests hold for whichever devices the machine has. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "tests/library/support.h"

enum { MAX_DEVICES = 64 };

static tw_device_info devices[MAX_DEVICES], chosen;

static int list_devices(void)
{
    tw_device_list *list = NULL;
    assert_ok(tw_device_list_open(&list, &error));
    int count = 0;
    for (; count < MAX_DEVICES && tw_device_list_get(list, count); count++)
        devices[count] = *tw_device_list_get(list, count);
    ck_assert_ptr_null(tw_device_list_get(list, -1));
    tw_device_list_release(list);
    return count;
}

/* PoCL then offers two devices, so that a selector has something to choose between. */
static int list_several_devices(void)
{
    setenv("POCL_DEVICES", "pthread basic", 1);
    unsetenv("TWINOP_DEVICE");
    const int count = list_devices();
    ck_assert_msg(count > 0, "there is no OpenCL device");
    return count;
}

static tw_status choose(const char *selector)
{
    tw_context *context = NULL;
    const tw_status status = tw_context_open(selector, NULL, &context, &error);
    ck_assert_int_eq(context != NULL, status == TW_OK);
    if (context)
        chosen = *tw_context_device(context);
    tw_context_release(context);
    return status;
}

static const char *number(int value)
{
    static char text[16];
    snprintf(text, sizeof text, "%d", value);
    return text;
}

/* `device` is one of the `matches` devices that the selector fits. */
static void check_choice(const char *selector, int matches, const tw_device_info *device)
{
    if (matches == 1) {
        assert_ok(choose(selector));
        ck_assert_str_eq(chosen.name, device->name);
    } else if (matches) {
        assert_fails(choose(selector), TW_NO_DEVICE, "several devices match");
        assert_fails(choose(selector), TW_NO_DEVICE, device->name);
    } else {
        assert_fails(choose(selector), TW_NO_DEVICE, "no device matches");
    }
}

START_TEST(an_index_picks_from_the_list_sorted_by_name)
{
    const int count = list_several_devices();
    for (int i = 0; i < count; i++) {
        check_choice(number(i), 1, &devices[i]);
        ck_assert(i == 0 || strcmp(devices[i - 1].name, devices[i].name) <= 0);
    }
    check_choice(number(count), 0, NULL);
    check_choice("4294967296", 0, NULL);
}
END_TEST

START_TEST(a_list_picks_the_device_that_a_context_would_open)
{
    const int count = list_several_devices();
    tw_device_list *list = NULL;
    const tw_device_info *picked = NULL, *last = NULL;
    assert_ok(tw_device_list_open(&list, &error));
    assert_ok(tw_device_list_pick(list, NULL, &picked, &error));
    check_choice(NULL, 1, picked);
    setenv("TWINOP_DEVICE", number(count - 1), 1);
    assert_ok(tw_device_list_pick(list, "", &last, &error));
    ck_assert_ptr_eq(last, tw_device_list_get(list, count - 1));
    assert_ok(tw_device_list_pick(list, "0", &picked, &error));
    assert_fails(tw_device_list_pick(list, "abacus", &picked, &error), TW_NO_DEVICE,
                 "no device matches");
    ck_assert_ptr_eq(picked, tw_device_list_get(list, 0));
    assert_invalid(tw_device_list_pick(NULL, "0", &picked, &error), "list is NULL");
    assert_invalid(tw_device_list_pick(list, "0", NULL, &error), "device is NULL");
    tw_device_list_release(list);
}
END_TEST

START_TEST(a_kind_must_match_exactly_one_device)
{
    const int count = list_several_devices();
    int matches[TW_DEVICE_SIMULATOR + 1] = {0}, last[TW_DEVICE_SIMULATOR + 1] = {0};
    for (int i = 0; i < count; i++) {
        matches[devices[i].kind]++;
        last[devices[i].kind] = i;
    }
    check_choice("cpu", matches[TW_DEVICE_CPU], &devices[last[TW_DEVICE_CPU]]);
    check_choice("GPU", matches[TW_DEVICE_GPU], &devices[last[TW_DEVICE_GPU]]);
}
END_TEST

START_TEST(the_only_device_of_a_kind_is_picked_by_it)
{
    const tw_device_info *device = tw_context_device(test_context());
    int matches = 0;
    for (int i = list_devices() - 1; i >= 0; i--)
        matches += devices[i].kind == device->kind;
    if (device->kind == TW_DEVICE_CPU || device->kind == TW_DEVICE_GPU)
        check_choice(device->kind == TW_DEVICE_CPU ? "Cpu" : "Gpu", matches, device);
}
END_TEST

static void check_part_of_name(const char *part, int count, const tw_device_info *device)
{
    char swapped[sizeof device->name] = "";
    for (int i = 0; part[i]; i++) {
        const unsigned char letter = (unsigned char)part[i];
        swapped[i] = (char)(isupper(letter) ? tolower(letter) : toupper(letter));
    }
    int matches = 0;
    for (int i = 0; i < count; i++)
        matches += strcasestr(devices[i].name, part) || strcasestr(devices[i].platform, part);
    check_choice(swapped, matches, device);
}

START_TEST(part_of_a_name_matches_in_any_case)
{
    const int count = list_several_devices();
    for (int i = 0; i < count; i++) {
        check_part_of_name(devices[i].name + 1, count, &devices[i]);
        check_part_of_name(devices[i].platform + 1, count, &devices[i]);
    }
}
END_TEST

START_TEST(an_unknown_name_is_answered_with_every_device)
{
    const int count = list_several_devices();
    assert_fails(choose("abacus"), TW_NO_DEVICE, "no device matches \"abacus\";");
    for (int i = 0; i < count; i++)
        assert_fails(choose("abacus"), TW_NO_DEVICE, devices[i].name);
}
END_TEST

START_TEST(the_environment_stands_in_for_an_empty_selector)
{
    const int last = list_several_devices() - 1;
    setenv("TWINOP_DEVICE", number(last), 1);
    check_choice(NULL, 1, &devices[last]);
    check_choice("", 1, &devices[last]);
    setenv("TWINOP_DEVICE", "abacus", 1);
    assert_fails(choose(NULL), TW_NO_DEVICE, "\"abacus\" (from TWINOP_DEVICE)");
    check_choice("0", 1, &devices[0]);
}
END_TEST

START_TEST(the_default_is_the_first_gpu_or_else_the_first_cpu)
{
    int gpu = -1, cpu = 0;
    for (int i = list_several_devices() - 1; i >= 0; i--) {
        gpu = devices[i].kind == TW_DEVICE_GPU ? i : gpu;
        cpu = devices[i].kind == TW_DEVICE_CPU ? i : cpu;
    }
    setenv("TWINOP_DEVICE", "", 1);
    check_choice(NULL, 1, &devices[gpu >= 0 ? gpu : cpu]);
}
END_TEST

START_TEST(with_no_driver_the_list_is_empty_and_opening_says_what_to_install)
{
    ck_assert_int_eq(mkdir("vendors", S_IRWXU), 0);
    setenv("OCL_ICD_VENDORS", "vendors", 1);
    unsetenv("OCL_ICD_FILENAMES");
    ck_assert_int_eq(list_devices(), 0);
    assert_fails(choose(NULL), TW_NO_DEVICE, "there is no OpenCL device; install");
}
END_TEST

START_TEST(the_description_is_the_drivers)
{
    const tw_device_info *info = tw_context_device(test_context());
    char name[sizeof info->name] = "";
    cl_ulong largest = 0;
    assert_cl(clGetDeviceInfo(test_device(), CL_DEVICE_NAME, sizeof name, name, NULL));
    assert_cl(clGetDeviceInfo(test_device(), CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof largest, &largest,
                              NULL));
    ck_assert(info->size == sizeof *info && *info->name);
    assert_contains(name, info->name);
    assert_contains(info->version, "OpenCL ");
    ck_assert_uint_eq(info->max_buffer_bytes, largest);
}
END_TEST

START_TEST(profiling_is_on_only_when_asked_for)
{
    for (int asked = 0; asked < 2; asked++) {
        const tw_context_options options = {sizeof options, .profiling = asked};
        tw_context *context = NULL;
        cl_command_queue_properties properties = 0;
        assert_ok(tw_context_open(NULL, &options, &context, &error));
        assert_cl(clGetCommandQueueInfo(tw_context_queue(context), CL_QUEUE_PROPERTIES,
                                        sizeof properties, &properties, NULL));
        ck_assert_uint_eq(properties, asked ? CL_QUEUE_PROFILING_ENABLE : 0);
        tw_context_release(context);
    }
}
END_TEST

SUITE("devices", an_index_picks_from_the_list_sorted_by_name,
      a_list_picks_the_device_that_a_context_would_open, a_kind_must_match_exactly_one_device,
      the_only_device_of_a_kind_is_picked_by_it, part_of_a_name_matches_in_any_case,
      an_unknown_name_is_answered_with_every_device,
      the_environment_stands_in_for_an_empty_selector,
      the_default_is_the_first_gpu_or_else_the_first_cpu,
      with_no_driver_the_list_is_empty_and_opening_says_what_to_install,
      the_description_is_the_drivers, profiling_is_on_only_when_asked_for)
