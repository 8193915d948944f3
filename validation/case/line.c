/* Cutting a line into its operator and settings. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "validation/case/reading.h"
#include "validation/kernel/kernel.h"
#include "validation/support/memory.h"
#include "validation/support/typing.h"

static bool not_a_setting(const char *word, struct problem *problem)
{
    problem_set(problem, "\"%.80s\" is not key=value, with no spaces in it", word);
    if (isdigit((unsigned char)word[*word == '-']) || !word[times_length(word)])
        problem_append(problem, "; write a list like 0,1 and a shape like 4x3, with no brackets");
    else if (tw_op_find(word))
        problem_append(problem, "; a line holds one case");
    return false;
}

static bool cut(const char *line, struct case_words *words, struct problem *problem)
{
    static const char blanks[] = " \t\r\n";
    words->storage = must(strdup(line));
    words->settings = zeroed(strlen(line) / 2, sizeof *words->settings);
    words->text.settings = words->settings;

    char *rest = NULL, *word = strtok_r(words->storage, blanks, &rest);
    if (!word)
        return FAIL(problem, "the line is empty; write one like \"greater dtype=f32 shape=4x3\"");
    const char *name = word;
    if (!words->text.kernel && !strstr(line, "kernel=") && !find_operator(name, problem))
        return false;
    while ((word = strtok_r(NULL, blanks, &rest))) {
        char *equals = strchr(word, '=');
        if (!equals || equals == word)
            return not_a_setting(word, problem);
        *equals = 0;
        words->settings[words->text.count++] = (struct setting){.key = word, .value = equals + 1};
    }
    /* A user's own operator comes first, since a later release may have one of the same name. */
    const struct user_kernel *kernel = NULL;
    if (!case_find_kernel(&words->text, &kernel, problem) && !tw_op_find(name))
        return false;
    words->text.op = kernel && !strcmp(kernel->ops[0]->name, name) ? kernel->ops[0]
                                                                   : find_operator(name, problem);
    return words->text.op;
}

bool case_split(const char *line, const struct user_kernel *kernel, struct case_words *words,
                struct problem *problem)
{
    static const char byte_order_mark[] = "\ufeff";
    *words = (struct case_words){.text.kernel = kernel};
    if (strnlen(line, MAX_LINE_BYTES + 1) > MAX_LINE_BYTES)
        return FAIL(problem, "a case line may have %d bytes; put values in an @file.npy",
                    MAX_LINE_BYTES);
    if (!strncmp(line, byte_order_mark, strlen(byte_order_mark)))
        line += strlen(byte_order_mark);
    /* These look like spaces, and come with text that is copied from a web page. */
    if (strstr(line, "\u00a0"))
        return FAIL(problem, "the line holds a no-break space; part its words with plain spaces");
    return cut(line, words, problem);
}

void case_words_free(struct case_words *words)
{
    free(words->storage);
    free(words->settings);
}

bool case_from_typed_line(const char *line, uint64_t seed, struct test_case *c,
                          struct problem *problem)
{
    struct case_words words;
    *c = (struct test_case){0};
    const bool ok = case_split(line, NULL, &words, problem) &&
                    case_read(&words.text, seed, c, problem) && case_check(c, problem);
    case_words_free(&words);
    return ok;
}

bool case_from_line(const char *line, struct test_case *c, struct problem *problem)
{
    struct case_words words = {0};
    *c = (struct test_case){0};
    const bool ok = cut(line, &words, problem) && case_read(&words.text, 0, c, problem);
    case_words_free(&words);
    return ok;
}
