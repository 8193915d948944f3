/* Turkish has a decimal comma, and an I that is not the capital of i. */
#include <locale.h>
#include <stdlib.h>

#include <twinop/twinop.h>

#include "tests/command/subprocess.h"
#include "validation/support/memory.h"

/* localedef reads its definition from Debian's package `locales`. */
static void enter_turkey(void)
{
    char *folder = must(realpath(".", NULL));
    shell(0, "localedef -i tr_TR -f ISO-8859-9 ./tr_TR");
    setenv("LOCPATH", folder, true);
    setenv("LC_ALL", "tr_TR", true);
    free(folder);
    ck_assert_ptr_nonnull(setlocale(LC_ALL, ""));
    ck_assert_str_eq(localeconv()->decimal_point, ",");
}

static void reads_as(tw_opcode code, const char *attribute, const char *text, const char *printed)
{
    tw_op op = tw_op_default(code);
    char got[64];
    ck_assert(!text || tw_op_set(&op, attribute, text, NULL) == TW_OK);
    ck_assert_int_eq(tw_op_get(&op, attribute, got, sizeof got, NULL), TW_OK);
    ck_assert_str_eq(got, printed);
}

START_TEST(attributes_are_spelt_the_same_and_the_callers_locale_stays)
{
    enter_turkey();
    reads_as(TW_LEAKY_RELU, "alpha", NULL, "0.01");
    reads_as(TW_LEAKY_RELU, "alpha", "1.25", "1.25");
    reads_as(TW_CLIP, "min", "-INF", "-inf");
    reads_as(TW_RESIZE, "scales", "0.5,1,5", "0.5,1,5");
    reads_as(TW_RESIZE, "mode", "LINEAR", "linear");
    tw_op op = tw_op_default(TW_LEAKY_RELU);
    ck_assert_int_eq(tw_op_set(&op, "alpha", "1,25", NULL), TW_INVALID);
    ck_assert_str_eq(localeconv()->decimal_point, ",");
}
END_TEST

/* The command never calls setlocale, but a driver or a plug-in in its workers may. */
START_TEST(a_run_is_the_same_when_a_driver_sets_the_locale)
{
    enter_turkey();
    write_text("sets.c",
               "#include <locale.h>\n"
               "__attribute__((constructor)) void load(void) { setlocale(LC_ALL, \"\"); }\n");
    shell(0, "cc -shared -fPIC sets.c -o sets.so");
    write_text("a.yaml", "format: 1\nop: leaky_relu\nsweeps: {alpha: 0.5, x.values: '-1.5', "
                         "y.expect: '-0.75', fill: WIDE, where: alpha < 0.6}\n");
    shell(0, "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 LD_PRELOAD=./sets.so \"$TWINOP\" "
             "validate --device reference a.yaml --report r.jsonl");
    assert_contains(text_of("r.jsonl"), "alpha=0.5 dtype=f32 x.values=-1.5 y.expect=-0.75 ");
    assert_contains(text_of("r.jsonl"), "\"status\":\"pass\"");
}
END_TEST

SUITE("locale", attributes_are_spelt_the_same_and_the_callers_locale_stays,
      a_run_is_the_same_when_a_driver_sets_the_locale)
