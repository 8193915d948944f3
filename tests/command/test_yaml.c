#include <stdlib.h>

#include "tests/harness.h"
#include "validation/dataset/yaml.h"
#include "validation/support/memory.h"

static struct problem problem;
static struct yaml_node *root;

static bool parse_bytes(const char *bytes, size_t count)
{
    yaml_tree_free(root);
    root = yaml_parse("t.yaml", bytes, count, &problem);
    return root;
}

static void accepted(const char *text)
{
    ck_assert_msg(parse_bytes(text, strlen(text)), "%s", problem.text);
}

static void refused(const char *text, const char *reason)
{
    ck_assert_msg(!parse_bytes(text, strlen(text)), "accepted in place of: %s", reason);
    assert_contains(problem.text, reason);
}

START_TEST(scalars_stay_text_and_know_their_line)
{
    accepted("z: 010\na:\n  - no\n  - '1e3'\n");
    ck_assert_str_eq(root->pairs[0].key->text, "z");
    ck_assert_str_eq(yaml_get(root, "z")->text, "010");
    ck_assert_ptr_null(yaml_get(root, "b"));
    const struct yaml_node *a = yaml_get(root, "a");
    ck_assert_int_eq(yaml_length(a), 2);
    ck_assert(yaml_item(a, 0)->plain && !yaml_item(a, 1)->plain);
    ck_assert_int_eq(yaml_item(a, 1)->line, 4);
}
END_TEST

START_TEST(files_from_windows_are_read)
{
    accepted("\xef\xbb\xbfk: 1\r\nl: 2\r\n");
    ck_assert_str_eq(yaml_get(root, "k")->text, "1");
    ck_assert_int_eq(yaml_get(root, "l")->line, 2);
    ck_assert(parse_bytes("\xff\xfek\0:\0 \0v\0", 10));
    ck_assert_str_eq(yaml_get(root, "k")->text, "v");
}
END_TEST

START_TEST(an_alias_is_the_latest_anchor_of_its_name)
{
    accepted("a: &x [1]\nb: &x [2, 3]\nc: *x\n");
    ck_assert_int_eq(yaml_get(root, "c")->count, 2);
    refused("a: *x\n", "t.yaml:1: the alias *x has no anchor");
    refused("a: &x [*x]\n", "inside its own anchor");
}
END_TEST

START_TEST(mistakes_give_file_and_line)
{
    refused("a: 1\nb: 2\na: 3\n", "t.yaml:3: repeated key \"a\" (it is also on line 1)");
    refused("a: 1\nb: [1, 2}\n", "t.yaml:2: did not find expected");
    refused("a: 1\nb: \xff\n", "t.yaml:2: invalid");
    refused("a: @x.npy\n", "quote text that starts with @");
    refused("a: !x.rank || 1\n", "quote text that starts with !");
    refused("a: !x.rank\n", "quote text that starts with !");
    refused("a: 1\n b: 2\n", "t.yaml:2: mapping values are not allowed in this context (check the");
    refused("a: \"x\\0y\"\n", "NUL");
    refused("[a]: 1\n", "a key must be a single value");
    refused("a: 1\n---\na: 2\n", "t.yaml:2: a second document");
    refused("# nothing\n", "empty");
}
END_TEST

static void refused_when_chained(int levels, int copies, const char *reason)
{
    struct text text;
    FILE *stream = text_open(&text);
    fputs("- &a0 x\n", stream);
    for (int level = 1; level <= levels; level++) {
        fprintf(stream, "- &a%d [", level);
        for (int i = 0; i < copies; i++)
            fprintf(stream, "*a%d, ", level - 1);
        fputs("]\n", stream);
    }
    refused(text_close(&text), reason);
    free(text.chars);
}

START_TEST(limits_hold_with_aliases_expanded)
{
    refused_when_chained(9, 10, "more than 1000000 nodes");
    refused_when_chained(32, 1, "more than 32 deep");

    static char text[YAML_MAX_BYTES + 1];
    memset(text, '[', 32);
    memset(text + 32, ']', 32);
    accepted(text);
    memset(text, '[', YAML_MAX_BYTES);
    refused(text, "more than 32 deep");
    ck_assert_ptr_null(yaml_read_file(write_bytes("t.yaml", text, sizeof text), &problem));
    assert_contains(problem.text, "limit of 4 MiB");
}
END_TEST

SUITE("yaml", scalars_stay_text_and_know_their_line, files_from_windows_are_read,
      an_alias_is_the_latest_anchor_of_its_name, mistakes_give_file_and_line,
      limits_hold_with_aliases_expanded)
