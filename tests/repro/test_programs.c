/* The command, and its programs on a sound device. */
#include <stdlib.h>
#include <unistd.h>

#include "tests/judging/cases.h"
#include "tests/repro/programs.h"
#include "validation/repro/literal.h"
#include "validation/repro/repro.h"
#include "validation/repro/script.h"
#include "validation/support/random.h"

static void check_passes(const char *line)
{
    char *quoted = formatted("'%s'", line);
    make_program(quoted);
    program_says(0, "", "PASS");
    free(quoted);
}

START_TEST(a_sample_of_the_operators_passes)
{
    static const char *const lines[] = {
        "copy dtype=f32 shape=0x3",
        "shift dtype=f32 shape=3x40 by=3 inplace=x window=1:3,0:40 fill=edges",
        "greater dtype=f32 a.shape=4x1x7 b.shape=scalar fill=edges layout=transposed",
        "quantize dtype=f32 shape=3x5 y.dtype=qu8 y.axis=0 y.scale=0.5,2,3 y.zero=1,2,3",
        "dequantize dtype=qu8 shape=2x9 x.scale=0x1p-126 layout=offset",
        "quantize_minmax dtype=f32 shape=2x3x4x5 layout=channels_last",
        "minmax dtype=f32 shape=2x3x4x5 range.layout=transposed",
        "mean_stddev_norm dtype=f32 shape=3x9 fill=wide layout=padded",
        "magnitude_phase dtype=s16 shape=5x9 gx.valid=1:4,2:9 fill=edges"};
    for (int i = 0; i < COUNT(lines); i++)
        check_passes(lines[i]);
    check_passes("minmax dtype=f32 shape=1x1x300000");
    assert_contains(text_of("made/repro.c"), ".name = \"scratch\"");
}
END_TEST

START_TEST(it_makes_the_folder_and_prints_what_to_do)
{
    twinop(0, "repro 'copy shape=3' --seed 7 -o \"a b/it's\"");
    assert_contains(err, "the case passes on ");
    assert_contains(text_of("a b/it's/repro.c"), "copy dtype=f32 shape=3 seed=7 gen=1\n");
    char *script = formatted("cc() { command ${CC:-cc} $OPENCL_CFLAGS \"$@\" $OPENCL_LIBS; };%s",
                             strstr(out, "  cc "));
    shell(0, script);
    assert_contains(out, "PASS");
    free(script);
}
END_TEST

START_TEST(the_program_picks_its_device)
{
    setenv("POCL_DEVICES", "pthread basic", 1);
    unsetenv("TWINOP_DEVICE");
    make_program("'copy shape=0' --device pthread");
    program_says(0, "", "device: pthread");
    program_says(0, "BASIC", "device: basic");
    setenv("TWINOP_DEVICE", "basic", 1);
    program_says(0, "", "device: basic");
    shell(0, "./program $(\"$TWINOP\" devices | sed -n 's/^ *\\([0-9]*\\).*pthread-.*/\\1/p' | "
             "head -n 1)");
    assert_contains(out, "device: pthread");
    shell(2, "./program portable");
    assert_contains(err, "several devices match");
    shell(2, "./program abacus");
    assert_contains(err, "no device matches");
    shell(2, "./program --repeat 0");
    hide_devices();
    shell(2, "./program");
    assert_contains(err, "no OpenCL device");
}
END_TEST

START_TEST(what_cannot_be_reproduced_is_refused_and_the_old_file_stays)
{
    write_text("repro.c", "old");
    refused("repro -o .", "one case line");
    refused("repro copy shape=3 -o .", "in quotes");
    refused("repro 'copy shape=3'", "-o DIR");
    refused("repro 'copy shpae=3' -o .", "did you mean");
    refused("repro 'greater a.shape=2 b.shape=3 refuse=invalid' -o .", "`refuse`");
    refused("repro 'copy x.values=1 y.expect=2' -o .", "differs from y.expect");
    refused("repro 'copy shape=3' --device reference -o .", "the reference launches no");
    refused("repro 'copy shape=3 needs=strict' --judge standard -o .", "needs the strict judge");
    refused("repro 'copy shape=100000x100000' -o .", "twinop shrink");
    refused("repro 'copy shape=0' -o repro.c/below", "cannot make the folder repro.c");
    ck_assert_str_eq(text_of("repro.c"), "old");
}
END_TEST

/* Writes and compiles the program that a backend with this one launch would get. */
static void write_for(struct reproducer *r, const tw_launch_info *launch)
{
    struct rig rig = {.device_record = json_object()};
    struct tolerances *tolerances = NULL;
    struct problem problem;
    ck_assert(tolerances_read(true, &tolerances, &problem));
    rig.judge.tolerances = tolerances;
    r->line = latest_line;
    r->rounds = 1;
    r->script = json_pack("{s[o]}", "steps", script_step(launch));
    ck_assert(reproducer_compute(r, &rig, &problem) && arena_reset(&r->arena, 64));
    FILE *file = fopen("own.c", "w");
    reproducer_print(r, &rig, file);
    ck_assert_int_eq(fclose(file), 0);
    tolerances_free(tolerances);
    json_decref(rig.device_record);
}

/* In two dimensions, it copies 2x2 floats through local memory, and then does as `mode` says. */
static const char own_source[] = "kernel void own(global uint *x, global uint *y, local uint "
                                 "*held, global uint *scratch, int mode) {\n"
                                 "    int i = 1024 + get_global_id(1) * 2 + get_global_id(0);\n"
                                 "    held[i - 1024] = x[i];\n"
                                 "    y[i] = mode == 1 && i == 1027 ? 0 : held[i - 1024];\n"
                                 "    scratch[1024 + 15 + (mode == 2)] = 0;\n"
                                 "    if (mode == 3) x[i] = 0;\n"
                                 "}\n";

static void write_own(struct reproducer *r, int32_t mode, size_t group)
{
    const tw_argument arguments[] = {
        {.kind = TW_ARGUMENT_INPUT},
        {.kind = TW_ARGUMENT_OUTPUT},
        {TW_ARGUMENT_LOCAL, .bytes = 16},
        {.kind = TW_ARGUMENT_SCRATCH},
        {TW_ARGUMENT_VALUE, .dtype = TW_S32, .bytes = sizeof mode, .data = &mode}};
    write_for(r, &(tw_launch_info){sizeof(tw_launch_info),
                                   "own",
                                   own_source,
                                   "",
                                   2,
                                   {2, 2},
                                   {group, group},
                                   COUNT(arguments),
                                   arguments});
}

static void check_own(const char *settings, int32_t mode, size_t group, int status,
                      const char *words)
{
    struct reproducer r = {.c = case_from("copy x.values=1,2,3,4 shape=2x2 %s", settings)};
    write_own(&r, mode, group);
    compile("own.c");
    program_says(status, "", words);
    reproducer_free(&r);
}

START_TEST(any_kernel_is_held_to_the_judges_rules_for_memory)
{
    check_own("", 0, 0, 0, "PASS");
    check_own("", 1, 0, 1, "y[1, 1] is 0 (0x00000000); expected 4");
    check_own("x.valid=0:2,0:1", 1, 0, 0, "PASS");
    check_own("", 2, 0, 1, "the buffer of scratch; the first is byte 4160");
    check_own("", 3, 0, 1, "the buffer of x");
    check_own("", 0, 1 << 15, 2, "NO VERDICT: the work-groups are larger");
}
END_TEST

START_TEST(the_buffers_start_as_the_runners_do)
{
    static const char *const lines[] = {
        "copy dtype=f16 shape=2x3x4x5 layout=padded fill=edges",
        "dequantize dtype=qs8 y.dtype=bf16 shape=3x5 layout=strided seed=1",
        "mean_stddev_norm dtype=f32 shape=9x5 layout=transposed fill=edges inplace=x"};
    write_text("dump.c",
               "#define main its_main\n#include \"own.c\"\n#undef main\nint main(void) {\n"
               "for (int i = 0; repro.buffers[i].name; i++)\n"
               "    fwrite(first_contents(i), 1, repro.buffers[i].bytes, stdout);\n}\n");
    for (int i = 0; i < COUNT(lines); i++) {
        struct reproducer r = {.c = case_from("%s", lines[i])};
        write_for(&r, &(tw_launch_info){.source = "", .build_options = ""});
        FILE *file = fopen("runner", "wb");
        for (int slot = 0; slot <= SCRATCH; slot++)
            if (r.arena.before[slot])
                fwrite(r.arena.before[slot], 1, r.arena.allocations[slot].size, file);
        ck_assert_int_eq(fclose(file), 0);
        compile("dump.c");
        shell(0, "./program | cmp - runner");
        reproducer_free(&r);
    }
}
END_TEST

START_TEST(any_bytes_survive_as_a_literal_and_harm_no_comment)
{
    static const char alphabet[] = "?\?/*\\\"\n\r 0a\1\377'=";
    static char text[20000];
    for (size_t i = 0; i + 1 < sizeof text; i++)
        text[i] = (char)(i < 5000 ? '?' : alphabet[random_at(1, i) % strlen(alphabet)]);
    FILE *file = fopen("text.c", "w");
    fputs("#include <stdio.h>\n/*\n", file);
    print_comment(file, "", text);
    fputs(" */\nconst char *all[] = {", file);
    print_pieces(file, text);
    fputs(", 0};\nint main(void) { for (const char **at = all; *at; at++) fputs(*at, stdout); }\n",
          file);
    ck_assert_int_eq(fclose(file), 0);
    compile("text.c");
    shell(0, "./program");
    ck_assert(!strcmp(out, text));
}
END_TEST

SUITE("programs", a_sample_of_the_operators_passes, it_makes_the_folder_and_prints_what_to_do,
      the_program_picks_its_device, what_cannot_be_reproduced_is_refused_and_the_old_file_stays,
      any_kernel_is_held_to_the_judges_rules_for_memory, the_buffers_start_as_the_runners_do,
      any_bytes_survive_as_a_literal_and_harm_no_comment)
