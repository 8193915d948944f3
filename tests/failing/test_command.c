/* The command, with each OpenCL call and each allocation failing in turn. */
#include "tests/failing/commands.h"
#include "tests/failing/imports.h"

#define COPY "--case 'copy dtype=u8 shape=100 variant=all'"
#define TIMED "--case 'copy dtype=u8 shape=100'"

/* The record of the one case, or NULL if the run did not get so far. */
static const json_t *case_record(int status)
{
    if (is_old("r.jsonl")) {
        expect(status == 2);
        return NULL;
    }
    const json_t *records = records_of("r.jsonl"), *record = json_array_get(records, 1);
    const json_t *last = json_array_get(records, json_array_size(records) - 1);
    expect(status == 2 || (field_is(record, "type", "case") && field_is(last, "type", "summary")));
    return record;
}

static void check_sound(const struct errand *errand, int status)
{
    const json_t *record = case_record(status);
    const bool passed = field_is(record, "status", "pass");
    expect(!field_is(record, "status", "fail") && !field_is(record, "failed_as", "fail"));
    expect(!field_is(record, "status", "crash") && !field_is(record, "failed_as", "crash"));
    expect(status == 2 || passed == !status);
    if (passed && !strncmp(errand->arguments, "validate --case", strlen("validate --case")))
        expect(field_is(record, "variant", "portable,cpu,gpu"));
    if (passed && *errand->arguments != 'v')
        expect(number_field(record, "seconds") > 0 && number_field(record, "of_copy") > 0);
}

static void check_wrong(const struct errand *errand, int status)
{
    (void)errand;
    const json_t *record = case_record(status);
    expect(!field_is(record, "status", "pass") && !field_is(record, "status", "flaky"));
}

/* A run that met the failure makes it the reproducer of a flake. */
static void check_program(const struct errand *errand, int status)
{
    if (status || !said("flaky"))
        check_whole_or_old(errand, status);
    else
        expect(said("memory") && strstr(text_of("repro.c"), "int main("));
}

#define REPORTED(words, exit_status, checker)                                              \
    {                                                                                      \
        words " --report r.jsonl", exit_status, .outputs = {"r.jsonl"}, .check = (checker) \
    }

static const struct errand sound =
    REPORTED("validate " COPY " --shrink-time 0" ON_MOCK, 0, check_sound);
static const struct errand own =
    REPORTED("validate k.yaml --shrink-time 0" ON_MOCK, 0, check_sound);
static const struct errand bench = REPORTED("bench " TIMED ON_MOCK, 0, check_sound);
/* A simulator's rounds follow each other, with no cache to empty in between. */
static const struct errand bare_bench = REPORTED("bench " TIMED " --device Narrow", 0, check_sound);
static const struct errand tune =
    REPORTED("tune " TIMED " --tuning .tuned" ON_MOCK, 0, check_sound);
static const struct errand eval = {"eval copy --in x.npy --out y.npy" ON_MOCK, 0,
                                   .outputs = {"y.npy"}, .check = check_whole_or_old};
static const struct errand reproduce = {"repro 'copy dtype=u8 shape=9' -o ." ON_MOCK, 0,
                                        .outputs = {"repro.c"}, .check = check_program};
static const struct errand unbuilt = {"validate k.yaml --build-options -DBROKEN" ON_MOCK,
                                      .status = 2, .finding = "does not build"};
static const struct errand misnamed = {"validate absent.yaml" ON_MOCK, .status = 2,
                                       .finding = "has no kernel"};
static const struct errand wrong = {
    "validate " UNWRITTEN ON_MOCK "--report r.jsonl --report r.tap --report r.xml --report r.html",
    1, .outputs = {"r.jsonl", "r.tap", "r.xml", "r.html"}, .check = check_wrong};

static void write_inputs(void)
{
    write_array("x.npy");
    write_text("k.cl",
               "kernel void my_copy(global const uchar *x, global uchar *y, long size) {}\n");
    write_text("k.yaml", "format: 1\nop: copy\n"
                         "kernel: {source: k.cl, entry: my_copy, args: [x, y, {long: x.size}],\n"
                         "         global: [128], local: [64]}\n"
                         "sweeps: [{dtype: u8, shape: 100}]\n");
    shell(0, "sed s/my_copy/absent/ k.yaml >absent.yaml");
}

START_TEST(a_failed_opencl_call_is_named_and_changes_no_verdict_on_values)
{
    write_inputs();
    sweep_errand(&sound, OPENCL, 2);
    sweep_errand(&wrong, OPENCL, 2);
    sweep_errand(&own, OPENCL, 4);
    sweep_errand(&unbuilt, OPENCL, 1);
    sweep_errand(&misnamed, OPENCL, 1);
    sweep_errand(&eval, OPENCL, 2);
    shell(0, "cmp x.npy .right-y.npy");
    sweep_errand(&bench, OPENCL, 1);
    sweep_errand(&bare_bench, OPENCL, 1);
    sweep_errand(&tune, OPENCL, 1);
    assert_imports_failed("\"$BUILD\"/libvalidation.a");
}
END_TEST

START_TEST(a_failed_allocation_is_named_and_changes_no_verdict_on_values)
{
    write_inputs();
    sweep_errand(&wrong, HEAP, 1);
    sweep_errand(&sound, HEAP, 1);
    sweep_errand(&own, HEAP, 1);
    sweep_errand(&eval, HEAP, 1);
    sweep_errand(&reproduce, HEAP, 1);
}
END_TEST

SUITE("failing command", a_failed_opencl_call_is_named_and_changes_no_verdict_on_values,
      a_failed_allocation_is_named_and_changes_no_verdict_on_values)
