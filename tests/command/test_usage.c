/* The command's own words: help, options, devices and operators. */
#include <stdlib.h>

#include <twinop/twinop.h>

#include "tests/command/subprocess.h"
#include "validation/support/memory.h"

static json_t *json;

static json_t *printed_json(const char *arguments)
{
    twinop(0, arguments);
    json_decref(json);
    json = json_loads(out, 0, NULL);
    ck_assert_msg(json_array_size(json), "not a JSON array with members: %.600s", out);
    return json_array_get(json, 0);
}

START_TEST(help_lists_the_options_of_one_command)
{
    twinop(0, "--help");
    assert_contains(out, "validate");
    twinop(0, "validate -h");
    ck_assert(strstr(out, "--shard I/N") && !strstr(out, "--out"));
    twinop(0, "help eval");
    ck_assert(strstr(out, "--out [NAME=]FILE") && !strstr(out, "--shard"));
    twinop(0, "--version");
    assert_contains(out, tw_version());
}
END_TEST

START_TEST(bad_usage_names_the_argument)
{
    refused("", "usage: twinop COMMAND");
    refused("vaildate", "did you mean \"validate\"");
    refused("validate --suiet smoke", "unknown option \"--suiet\" (did you mean \"--suite\"?)");
    refused("validate --out y.npy", "unknown option \"--out\"");
    refused("validate --case", "--case needs a value");
    refused("validate --suite nihgtly", "--suite: unknown suite");
    refused("validate --seed 1.5", "--seed: \"1.5\"");
    refused("validate --judge lax", "it must be strict or standard");
    refused("validate --backend cuda " GOOD, "unknown backend \"cuda\"");
    refused("validate --report r.json", "must end in .jsonl, .tap, .xml or .html");
    refused("devices 0", "takes no argument");
    refused("bench --device reference " GOOD, "the reference is not timed");
}
END_TEST

START_TEST(control_characters_do_not_reach_the_terminal)
{
    refused("ops '\033[2J%n%s'", "unknown operator \" [2J%n%s\"");
}
END_TEST

START_TEST(output_that_cannot_be_written_is_an_error)
{
    refused("ops >/dev/full", "cannot write the standard output");
}
END_TEST

START_TEST(ops_lists_every_operator_with_no_device)
{
    hide_devices();
    printed_json("ops --json");
    twinop(0, "ops");
    size_t count = 0;
    for (const tw_op_info *op; (op = tw_op_describe((tw_opcode)(count + 1))); count++) {
        assert_field(json_array_get(json, count), "name", op->name);
        assert_field(json_array_get(json, count), "family", op->family);
        assert_contains(out, op->formula);
    }
    ck_assert_uint_eq(json_array_size(json), count);
}
END_TEST

START_TEST(ops_describes_one_operator)
{
    twinop(0, "ops magnitude_phase");
    assert_contains(out, "magnitude (optional), phase (optional)");
    assert_contains(out, "s16, s32");
    assert_contains(out, "norm=l2 (l2 or l1)");
    const json_t *by =
        json_array_get(json_object_get(printed_json("ops shift --json"), "attributes"), 0);
    ck_assert_uint_eq(json_array_size(json), 1);
    assert_field(by, "name", "by");
    assert_field(by, "kind", "integer");
    assert_field(by, "default", "0");
    refused("ops shfit", "did you mean \"shift\"");
}
END_TEST

/* The device opens for this case, but builds nothing. */
#define REFUSAL "--case 'copy shape=-1 refuse=invalid'"

START_TEST(a_device_is_picked_by_its_index_and_always_printed)
{
    const char *name = text_field(printed_json("devices --json"), "name");
    ck_assert_str_ne(name, "");
    twinop(0, "devices");
    char *listed = formatted("0: %s (", name), *picked = formatted("device: %s (", name);
    assert_contains(out, listed);
    twinop(0, "validate --device 0 " REFUSAL);
    assert_contains(out, picked);
    refused("validate --device no-such-card " REFUSAL, "no device matches \"no-such-card\"");
    assert_contains(err, listed);
    refused("validate --device 999 " REFUSAL, "no device matches \"999\"");
    free(listed);
    free(picked);
}
END_TEST

START_TEST(the_option_beats_the_environment)
{
    setenv("TWINOP_DEVICE", "Reference", 1);
    twinop(0, "validate " GOOD);
    assert_contains(out, "device: reference");
    setenv("TWINOP_DEVICE", "no-such-card", 1);
    refused("validate " GOOD, "no device matches \"no-such-card\"");
    twinop(0, "validate --device reference " GOOD);
    setenv("TWINOP_DEVICE", "", 1);
    twinop(0, "validate " REFUSAL);
}
END_TEST

START_TEST(no_device_is_status_2_and_names_a_package)
{
    hide_devices();
    refused("devices", "pocl-opencl-icd");
    refused("validate " GOOD, "pocl-opencl-icd");
    refused("bench " GOOD, "pocl-opencl-icd");
    twinop(2, "devices --json");
    ck_assert_str_eq(out, "[]\n");
    twinop(0, "validate --list " GOOD);
    twinop(0, "validate --device reference " GOOD);
}
END_TEST

SUITE("usage", help_lists_the_options_of_one_command, bad_usage_names_the_argument,
      control_characters_do_not_reach_the_terminal, output_that_cannot_be_written_is_an_error,
      ops_lists_every_operator_with_no_device, ops_describes_one_operator,
      a_device_is_picked_by_its_index_and_always_printed, the_option_beats_the_environment,
      no_device_is_status_2_and_names_a_package)
