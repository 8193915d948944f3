/* A reproducer's text: what went wrong, the case, and then the program. */
#include <stdlib.h>

#include "validation/repro/literal.h"
#include "validation/repro/repro.h"
#include "validation/support/shipped.h"

/* The files of validation/repro/program/, with case.h first. */
extern const struct shipped_file program_files[];

struct printer {
    const struct reproducer *r;
    const struct rig *rig;
    FILE *stream;
    json_t *launches, *programs, *constants; /* arrays; the last two hold nothing twice */
    int nvidia_sm;
    bool exact_division;
};

static int find_or_add(json_t *array, json_t *item)
{
    size_t at = 0;
    while (at < json_array_size(array) && !json_equal(json_array_get(array, at), item))
        at++;
    if (at == json_array_size(array))
        json_array_append(array, item);
    return (int)at;
}

/* A program that is never launched is left out, unless it is the one that the driver failed at. */
static void gather(struct printer *p)
{
    const json_t *steps = json_object_get(p->r->script, "steps");
    const bool failed = json_object_get(p->r->script, "failure");
    for (size_t i = 0; i < json_array_size(steps); i++) {
        json_t *step = json_array_get(steps, i), *program = json_object_get(step, "program");
        if (failed ? i + 1 < json_array_size(steps) : !json_object_get(step, "kernel"))
            continue;
        find_or_add(p->programs, program);
        if (!failed)
            json_array_append(p->launches, step);
        p->nvidia_sm = (int)fmax(p->nvidia_sm, number_field(program, "nvidia_sm"));
        p->exact_division |= json_is_true(json_object_get(program, "exact_division"));
    }
    /* What the recorded device lacks too cannot excuse another. */
    p->exact_division &= json_is_true(json_object_get(p->rig->device_record, "exact_division"));
    if (!strstr(p->rig->device.platform, "NVIDIA"))
        p->nvidia_sm = 0;
}

static void print_section(FILE *stream, const char *title, const char *text)
{
    if (!*text)
        return;
    fprintf(stream, " *\n * %s\n", title);
    print_comment(stream, "  ", text);
}

static void print_header(const struct printer *p)
{
    FILE *stream = p->stream;
    const json_t *record = p->r->record, *device = p->rig->device_record;
    json_t *command = rig_command(p->rig, "repro", p->r->line);
    char *where = formatted("%s\n%s, %s, driver %s", text_field(device, "name"),
                            text_field(device, "platform"), text_field(device, "version"),
                            text_field(device, "driver"));
    char *what = formatted("%s%s%s\n%s", text_field(record, "status"),
                           *text_field(record, "reason") ? ": " : "", text_field(record, "reason"),
                           text_field(record, "details"));
    fprintf(
        stream,
        "/* An OpenCL test that stands alone, written by twinop %s.\n *\n"
        " *   cc repro.c -lOpenCL -lm -o repro && ./repro [DEVICE]\n *\n"
        " * It exits with 1 while the fault is there, 0 on a sound device, and 2 if there is no "
        "device\n"
        " * that can run it. `./repro --help` has the options; --in-process is for a debugger.\n",
        tw_version());
    print_section(stream, "Case", p->r->line);
    print_section(
        stream, "Kernel variant",
        text_field(json_object_get(p->r->script, "failure") ? record : p->r->script, "variant"));
    print_section(stream, "Device", where);
    print_section(stream, "Result there", what);
    print_section(stream, "The driver printed", text_field(record, "output"));
    print_section(stream, "Written by", json_string_value(command));
    if (json_object_get(p->r->script, "failure"))
        fputs(" *\n * The driver got no further than this, so nothing is launched.\n", stream);
    if (p->nvidia_sm)
        fprintf(stream,
                " *\n * -DSM=%d selects inline PTX, which may build only on such an NVIDIA GPU or "
                "a later one.\n",
                p->nvidia_sm);
    if (p->exact_division)
        fputs(" *\n * The options ask for correctly rounded division, which a device need not "
              "offer.\n",
              stream);
    fputs(" */\n\n", stream);
    free(where);
    free(what);
    json_decref(command);
}

static void print_programs(const struct printer *p)
{
    for (size_t i = 0; i < json_array_size(p->programs); i++)
        fprintf(p->stream, "static const char *const source_%zu[] = {\n    %s,\n    NULL};\n\n", i,
                text_field(json_array_get(p->programs, i), "source"));
    fputs("static const struct program programs[] = {\n", p->stream);
    for (size_t i = 0; i < json_array_size(p->programs); i++)
        fprintf(p->stream, "    {.source = source_%zu, .options = TEXT(\n    %s)},\n", i,
                text_field(json_array_get(p->programs, i), "options"));
    fputs("    {0}};\n\n", p->stream);
}

static void print_argument(const struct printer *p, json_t *argument)
{
    const struct arena *arena = &p->r->arena;
    const tw_argument_kind kind = integer_field(argument, "kind");
    const int slot = slot_of(&(tw_argument){kind, .index = (int)integer_field(argument, "index")},
                             arena->job.input_count);
    FILE *stream = p->stream;
    if (kind == TW_ARGUMENT_VALUE) {
        fprintf(stream,
                "    {.kind = VALUE, .bytes = %lld, .type = ", integer_field(argument, "bytes"));
        print_type(stream, tw_dtype_describe(integer_field(argument, "dtype")));
        const char *values = text_field(argument, "values");
        fprintf(stream, ", .values = TEXT(%s%s)},\n", strlen(values) > VALUE_CHARS ? "\n    " : "",
                values);
    } else if (kind == TW_ARGUMENT_LOCAL) {
        fprintf(stream, "    {.kind = LOCAL_MEMORY, .bytes = %lld},\n",
                integer_field(argument, "bytes"));
    } else if (kind == TW_ARGUMENT_NULL) {
        fputs("    {.kind = NO_BUFFER},\n", stream);
    } else if (kind == TW_ARGUMENT_CONSTANTS) {
        fprintf(stream, "    {.kind = BUFFER, .buffer = %d}, /* constants */\n",
                buffer_count(arena) + find_or_add(p->constants, argument));
    } else {
        fprintf(stream, "    {.kind = BUFFER, .buffer = %d}, /* %s */\n",
                buffer_number(arena, slot), arena_name(arena, slot));
    }
}

static void print_launches(const struct printer *p)
{
    for (size_t i = 0; i < json_array_size(p->launches); i++) {
        const json_t *arguments = json_object_get(json_array_get(p->launches, i), "arguments");
        fprintf(p->stream, "static const struct argument arguments_%zu[] = {\n", i);
        for (size_t a = 0; a < json_array_size(arguments); a++)
            print_argument(p, json_array_get(arguments, a));
        fputs("    {0}};\n\n", p->stream);
    }
    fputs("static const struct launch launches[] = {\n", p->stream);
    for (size_t i = 0; i < json_array_size(p->launches); i++) {
        const json_t *launch = json_array_get(p->launches, i);
        fprintf(p->stream,
                "    {.kernel = %s, .program = %d, .arguments = arguments_%zu,\n"
                "     .dimensions = %lld, .global = {%s}, .local = {%s}},\n",
                text_field(launch, "kernel"),
                find_or_add(p->programs, json_object_get(launch, "program")), i,
                integer_field(launch, "dimensions"), text_field(launch, "global"),
                text_field(launch, "local"));
    }
    fputs("    {0}};\n\n", p->stream);
}

static void print_settings(const struct printer *p)
{
    const tw_device_info *device = &p->rig->device;
    fputs("const struct repro repro = {\n    .device = ", p->stream);
    print_string(p->stream, device->name);
    fputs(",\n    .platform = ", p->stream);
    print_string(p->stream, device->platform);
    fprintf(p->stream,
            ",\n    .needs_exact_division = %d, .needs_nvidia_sm = %d,\n"
            "    .rounds = %d, .process_per_round = %d, .timeout = %g,\n"
            "    .programs = programs, .buffers = buffers, .tensors = tensors, .launches = "
            "launches};\n",
            p->exact_division, p->nvidia_sm, p->r->rounds, p->r->process_per_round,
            rig_timeout(p->rig, trial_footprint(device, p->r->c).device));
}

void reproducer_print(const struct reproducer *r, const struct rig *rig, FILE *stream)
{
    struct printer p = {r, rig, stream, json_array(), json_array(), .constants = json_array()};
    gather(&p);
    print_header(&p);
    fprintf(stream, "%s\n", program_files[0].text);
    print_programs(&p);
    print_launches(&p);
    print_memory(r, p.constants, stream);
    print_settings(&p);
    for (const struct shipped_file *file = program_files + 1; file->name; file++)
        fprintf(stream, "\n%s", file->text);
    json_decref(p.launches);
    json_decref(p.programs);
    json_decref(p.constants);
}
