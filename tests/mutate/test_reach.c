/* Which tokens a program reaches. The sources have numbers to be looked for. */
#include <stdlib.h>

#include "tests/harness.h"
#include "validation/mutate/reach.h"
#include "validation/support/memory.h"

/* `branches` is what the compiler would say, and `expected` the numbers, each with a space. */
static void assert_reaches(const char *source, const char *options, const char *branches,
                           const char *expected)
{
    struct tokens tokens;
    struct text text;
    FILE *stream = text_open(&text);
    char *log = formatted("note: twinop_branches_ is undeclared: 'twinop_branches_%s'", branches);
    json_t *kernels = json_pack("{sb}", "k", 1);
    tokens_read(source, &tokens);
    bool *reached = find_reach(&tokens, options, log, kernels);
    ck_assert_ptr_nonnull(reached);
    for (int i = 0; i < tokens.count; i++)
        if (reached[i] && tokens.at[i].kind == TOKEN_NUMBER)
            fprintf(stream, "%s ", tokens.at[i].text);
    ck_assert_str_eq(text_close(&text), expected);
    free(text.chars);
    free(reached);
    free(log);
    json_decref(kernels);
    tokens_free(&tokens);
}

START_TEST(the_compiler_picks_the_branches)
{
    const char *source = "#if X\n#define A 1\n#else\n#define A 2\n#endif\nvoid k() { A; 3; }";
    assert_reaches(source, "", "1101", "1 3 ");
    assert_reaches(source, "", "1011", "2 3 ");
    assert_reaches("#define V 4\n#define W 5\n#if V == 6\n#endif\nvoid k() {}", "", "101", "4 ");
}
END_TEST

START_TEST(only_what_a_launched_kernel_calls_is_reached)
{
    assert_reaches(
        "int f(); int g() { return 1; } int f() { return g() + 2; } int h() { return 3; }"
        "struct __attribute__((packed)) s { int a[4]; }; void other() { h(); 5; }"
        "__attribute__((x(6))) void k() { f(); }",
        "", "1", "1 2 4 6 ");
}
END_TEST

START_TEST(macros_are_followed_through_arguments_options_and_pasting)
{
    assert_reaches("#define DROP(x)\n#define SPARE 1\n#define GLUE_(a, b) a##b\n"
                   "#define GLUE(a, b) GLUE_(a, b)\n#define BOTH(n) int f_##n() { return 2; }\n"
                   "int f_a() { return 3; } int f_b() { return 4; } BOTH(c)\n"
                   "void k() { DROP(5) GLUE(f_, T)(); GLUE(float, 6) v; U(); }",
                   "-cl-std=CL1.2 -D T=b -DU=\"f_c\"", "1", "2 4 6 ");
    assert_reaches("#define LOOP LOOP + 1\n#define ALL(...) f(__VA_ARGS__)\n#define GONE 2\n"
                   "#undef GONE\nvoid k() { LOOP; ALL(3, 4); GONE; }",
                   "", "1", "1 3 4 ");
}
END_TEST

START_TEST(what_is_in_doubt_is_reached)
{
    assert_reaches("#include \"h.h\"\nint f() { return 1; } void k() {}", "", "1", "1 ");
    assert_reaches("int f() { return 1; } DRIVERS_OWN(k) { f(); }", "", "1", "1 ");
}
END_TEST

START_TEST(a_log_without_the_whole_answer_tells_nothing)
{
    struct tokens tokens;
    tokens_read("#if A\n#endif\n", &tokens);
    ck_assert_ptr_null(find_reach(&tokens, "", "twinop_branches_10", NULL));
    tokens_free(&tokens);
}
END_TEST

SUITE("reach", the_compiler_picks_the_branches, only_what_a_launched_kernel_calls_is_reached,
      macros_are_followed_through_arguments_options_and_pasting, what_is_in_doubt_is_reached,
      a_log_without_the_whole_answer_tells_nothing)
