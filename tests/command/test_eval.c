/* `twinop eval` on files. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/command/subprocess.h"
#include "validation/support/memory.h"
#include "validation/support/npy.h"

#define EVAL "eval --device reference "

static void save_shaped(const char *name, tw_desc desc, const void *data)
{
    FILE *file = must(fopen(name, "wb"));
    ck_assert(npy_write(file, &desc, data) && !fclose(file));
}

static void save(const char *name, tw_dtype dtype, int64_t count, const void *data)
{
    save_shaped(name, tw_desc_dense(dtype, 1, &count), data);
}

static tw_desc holds(const char *name, tw_dtype dtype, int64_t count, const void *data)
{
    struct npy_array array;
    struct problem problem;
    ck_assert_msg(npy_read(name, &array, &problem), "%s", problem.text);
    ck_assert_int_eq(array.desc.dtype, dtype);
    ck_assert_int_eq(tw_desc_elements(&array.desc), count);
    ck_assert_int_eq(memcmp(array.data, data, (size_t)tw_desc_bytes(&array.desc)), 0);
    free(array.data);
    return array.desc;
}

static void files_are(const char *names)
{
    shell(0, "LC_ALL=C; echo *");
    out[strcspn(out, "\n")] = 0;
    ck_assert_str_eq(out, names);
}

static void save_gradients(void)
{
    save("gx.npy", TW_S16, 2, (int16_t[]){3, 0});
    save("gy.npy", TW_S16, 2, (int16_t[]){0, -4});
}

START_TEST(the_device_computes_a_broadcast)
{
    save_shaped("a.npy", tw_desc_dense(TW_F32, 2, (int64_t[]){2, 1}), (float[]){1, 3});
    save("b.npy", TW_F32, 3, (float[]){0, 2, 4});
    twinop(0, "eval greater --in a.npy --in b.npy --out y.npy");
    assert_contains(err, "device: ");
    ck_assert_str_eq(out, "");
    const tw_desc y = holds("y.npy", TW_U8, 6, (uint8_t[]){255, 0, 0, 255, 255, 0});
    ck_assert(y.rank == 2 && y.shape[0] == 2);
}
END_TEST

START_TEST(unnamed_files_take_the_places_that_named_ones_leave)
{
    save("low.npy", TW_U8, 1, "\1");
    save("high.npy", TW_U8, 1, "\2");
    twinop(0, EVAL "less y.dtype=bool --in low.npy --in high.npy --out y.npy");
    holds("y.npy", TW_BOOL, 1, "\1");
    twinop(0, EVAL "less y.dtype=bool --in low.npy --in a=high.npy --out y=y.npy");
    holds("y.npy", TW_BOOL, 1, "\0");
}
END_TEST

START_TEST(only_the_outputs_given_are_written)
{
    save_gradients();
    twinop(0, EVAL "magnitude_phase --in gx.npy --in gy.npy --out phase=p.npy");
    holds("p.npy", TW_U8, 2, (uint8_t[]){0, 192});
    files_are("gx.npy gy.npy p.npy");
    twinop(0,
           EVAL "magnitude_phase angle=unsigned --in gx.npy --in gy.npy --out m.npy --out p.npy");
    holds("m.npy", TW_S16, 2, (int16_t[]){3, 4});
    holds("p.npy", TW_U8, 2, (uint8_t[]){0, 90});
}
END_TEST

START_TEST(an_output_that_a_case_usually_lacks_is_computed_if_given)
{
    save("x.npy", TW_U8, 4, "\1\2\3\4");
    twinop(0, EVAL "split split=1,1,2 --in x.npy --out y2=c.npy");
    holds("c.npy", TW_U8, 2, "\3\4");
    twinop(0, EVAL "split --in x.npy --out a.npy --out b.npy --out c.npy --out d.npy");
    holds("a.npy", TW_U8, 1, "\1");
    holds("d.npy", TW_U8, 1, "\4");
}
END_TEST

START_TEST(an_output_may_be_given_its_shape)
{
    save("x.npy", TW_U8, 2, "\1\2");
    twinop(0, EVAL "expand y.shape=2x2 --in x.npy --out y.npy");
    holds("y.npy", TW_U8, 4, "\1\2\1\2");
    refused(EVAL "expand x.shape=2x1 --in x.npy --out y.npy", "x.shape is a key for validate");
}
END_TEST

START_TEST(an_optional_input_is_used_if_given)
{
    save_shaped("x.npy", tw_desc_dense(TW_F32, 3, (int64_t[]){1, 1, 2}), (float[]){1, 2});
    save_shaped("r.npy", tw_desc_dense(TW_F32, 2, (int64_t[]){1, 2}), (float[]){0, 4});
    twinop(0, EVAL "quantize_minmax --in x.npy --out y.npy");
    holds("y.npy", TW_U8, 2, (uint8_t[]){0, 255});
    twinop(0, EVAL "quantize_minmax --in x.npy --in r.npy --out y.npy");
    holds("y.npy", TW_U8, 2, (uint8_t[]){64, 128});
}
END_TEST

START_TEST(dtype_reinterprets_and_never_converts)
{
    save("q.npy", TW_U8, 2, (uint8_t[]){10, 14});
    twinop(0,
           EVAL "dequantize dtype=qu8 x.scale=0.5 x.zero=12 y.dtype=bf16 --in q.npy --out h.npy");
    holds("h.npy", TW_U16, 2, (uint16_t[]){0xbf80, 0x3f80});
    twinop(0, EVAL "quantize dtype=bf16 y.dtype=qs8 y.scale=0.25 --in h.npy --out y.npy");
    holds("y.npy", TW_S8, 2, (int8_t[]){-4, 4});
    refused(EVAL "copy dtype=f32 --in q.npy --out y.npy", "q.npy holds u8, but f32 needs");
    refused(EVAL "dequantize dtype=qs8 --in q.npy --out y.npy", "qs8 needs a file of s8");
    refused(EVAL "dequantize x.scale=2 --in q.npy --out y.npy", "give a dtype that has");
    refused(EVAL "dequantize --in q.npy --out y.npy", "(dtype=qu8 reads the file as that)");
}
END_TEST

START_TEST(scales_come_from_a_list_or_a_file)
{
    save("q.npy", TW_S8, 2, (int8_t[]){3, 3});
    save("my %41.npy", TW_F32, 2, (float[]){2, 4});
    twinop(0, EVAL "dequantize dtype=qs8 x.axis=0 'x.scale=0.5, 1' --in q.npy --out y.npy");
    holds("y.npy", TW_F32, 2, (float[]){1.5F, 3});
    twinop(0, EVAL "dequantize dtype=qs8 x.axis=0 'x.scale=@my %41.npy' --in q.npy --out y.npy");
    holds("y.npy", TW_F32, 2, (float[]){6, 12});
    refused(EVAL "dequantize dtype=qs8 x.scale=s.npy --in q.npy --out y.npy", "\"@s.npy\"");
}
END_TEST

START_TEST(zero_points_come_from_a_file_of_any_integers)
{
#define WITH_ZEROS EVAL "dequantize dtype=qs8 x.axis=0 x.zero=@z.npy --in q.npy --out y.npy"
    save("q.npy", TW_S8, 2, (int8_t[]){3, 3});
    save("z.npy", TW_S8, 2, (int8_t[]){-128, 1});
    twinop(0, WITH_ZEROS);
    holds("y.npy", TW_F32, 2, (float[]){131, 2});
    save("z.npy", TW_S64, 2, (int64_t[]){0, INT64_C(1) << 32});
    refused(WITH_ZEROS, "x.zero: z.npy holds 4294967296");
    save("z.npy", TW_F32, 2, (float[]){0, 0});
    refused(WITH_ZEROS, "zero points are integers");
}
END_TEST

START_TEST(any_name_is_a_file_name)
{
    save("x=a b%20#\n.npy", TW_U8, 1, "\7");
    twinop(0, EVAL "copy --in './x=a b%20#\n.npy' --out 'y=%s \xff'");
    holds("%s \xff", TW_U8, 1, "\7");
}
END_TEST

START_TEST(an_output_may_replace_its_input_and_keeps_its_link_and_mode)
{
    save("x.npy", TW_U8, 3, "\1\2\3");
    ck_assert(!chmod("x.npy", 0640) && !symlink("x.npy", "link.npy"));
    twinop(0, EVAL "shift by=1 --in x.npy --out link.npy");
    holds("x.npy", TW_U8, 3, "\0\1\2");
    struct stat status;
    ck_assert(!stat("x.npy", &status) && (status.st_mode & ACCESSPERMS) == 0640);
}
END_TEST

START_TEST(mistakes_name_the_argument)
{
    save("x.npy", TW_U8, 1, "\7");
    refused(EVAL, "needs an operator");
    refused(EVAL "coyp", "did you mean \"copy\"");
    refused(EVAL "copy --in x.npy", "needs --out");
    refused(EVAL "less --in x.npy --out y.npy", "less needs --in b=FILE.npy");
    refused(EVAL "copy x.npy --out y.npy", "files follow --in and --out");
    refused(EVAL "copy x=x.npy --out y.npy", "give its file as --in x=FILE.npy");
    refused(EVAL "copy --in x.npy --in x.npy --out y.npy", "takes one --in for each of x");
    refused(EVAL "less --in y=x.npy --out y.npy",
            "--in y=x.npy: less takes one --in for each of a, b");
    refused(EVAL "copy --in none.npy --out y.npy", "twinop: x: none.npy: No such file");
    refused(EVAL "copy --in x= --out y.npy", "x: the file's name is empty");
    refused(EVAL "copy shape=1 --in x.npy --out y.npy", "shape is a key for validate");
    refused(EVAL "copy 'dtype=u8 layout=padded' --in x.npy --out y.npy", "dtype: unknown value");
    refused(EVAL "shift yb=1 --in x.npy --out y.npy", "did you mean \"by\"");
    refused(EVAL "copy variant=all --in x.npy --out y.npy", "one variant");
    refused(EVAL "copy --in x.npy --out .", "not a regular file");
    files_are("x.npy");
}
END_TEST

START_TEST(a_failure_keeps_old_outputs_and_makes_none)
{
#define BOTH "magnitude_phase --in gx.npy --in gy.npy --out m.npy --out "
    save_gradients();
    write_text("m.npy", "old");
    refused(EVAL BOTH "missing/p.npy", "cannot write missing/p.npy");
    refused(EVAL BOTH "./m.npy", "names ./m.npy twice");
    refused(EVAL BOTH "p.npy norm=l3", "l3");
    twinop(1, "eval " BOTH "p.npy --build-options -no-such-option");
    assert_contains(err, "-no-such-option");
    hide_devices();
    refused("eval " BOTH "p.npy", "no OpenCL device");

    static const int16_t zeros[4096];
    save("gx.npy", TW_S16, COUNT(zeros), zeros);
    refused(EVAL BOTH "p.npy", "gy has shape 2; it must be 4096");
    save("gy.npy", TW_S16, COUNT(zeros), zeros);
    shell(2, "ulimit -f 2; exec \"$TWINOP\" " EVAL BOTH "p.npy");
    assert_contains(err, "cannot write m.npy: File too large");
    ck_assert_str_eq(text_of("m.npy"), "old");
    files_are("gx.npy gy.npy m.npy");
}
END_TEST

SUITE("eval", the_device_computes_a_broadcast, unnamed_files_take_the_places_that_named_ones_leave,
      only_the_outputs_given_are_written, an_output_that_a_case_usually_lacks_is_computed_if_given,
      an_output_may_be_given_its_shape, an_optional_input_is_used_if_given,
      dtype_reinterprets_and_never_converts, scales_come_from_a_list_or_a_file,
      zero_points_come_from_a_file_of_any_integers, any_name_is_a_file_name,
      an_output_may_replace_its_input_and_keeps_its_link_and_mode, mistakes_name_the_argument,
      a_failure_keeps_old_outputs_and_makes_none)
