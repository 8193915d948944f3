#include "validation/baseline/pattern.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "validation/baseline/setting.h"
#include "validation/case/lookup.h"
#include "validation/dataset/expression_tree.h"
#include "validation/support/memory.h"

enum { MAX_PATTERN_WORDS = 64, MAX_PATTERN_BYTES = 4096 };

/* Keys and values mean something only for an operator, so they are read for each. */
struct pattern {
    const struct expression *where;
    int setting_count, op_count;
    struct wanted *settings[]; /* by operator code; NULL for one that cannot match */
};

static void free_settings(struct pattern *pattern, int code)
{
    for (int i = 0; pattern->settings[code] && i < pattern->setting_count; i++)
        wanted_free(&pattern->settings[code][i]);
    free(pattern->settings[code]);
    pattern->settings[code] = NULL;
}

static bool check_names(const struct expression *node, const struct test_case *c,
                        struct problem *problem)
{
    struct name name;
    if (node->operation == DO_NAME &&
        !name_read(c->info, node->name, node->operands[0], &name, problem))
        return false;
    for (int i = 0; i < COUNT(node->operands); i++)
        if (node->operands[i] && !check_names(node->operands[i], c, problem))
            return false;
    return true;
}

/* Tries it on a case that has every tensor and axis. Other cases may get past its arithmetic, but
 * not past a wrong name or a misuse of text. */
static bool check_where(const struct expression *where, const tw_op_info *op,
                        struct problem *problem)
{
    static const int64_t shape[TW_MAX_RANK] = {2, 2, 2, 2, 2, 2, 2, 2};
    struct test_case c = {.info = op, .op = tw_op_default(op->code)};
    for (int i = 0; i < MAX_TENSORS; i++)
        c.tensors[i] =
            (struct case_tensor){.given = true, .desc = tw_desc_dense(TW_F32, TW_MAX_RANK, shape)};
    struct value value;
    if (!check_names(where, &c, problem))
        return false;
    if (!expression_evaluate(where, case_lookup, &c, &value, problem))
        return !strstr(problem->text, "the text");
    return value.kind != VALUE_TEXT || FAIL(problem, "it gives text, not a truth value");
}

static bool read_for(struct pattern *pattern, const tw_op_info *op, char *const words[],
                     struct problem *problem)
{
    struct wanted *settings = pattern->settings[op->code] =
        zeroed(pattern->setting_count + 1, sizeof *settings);
    for (int i = 0; i < pattern->setting_count; i++) {
        if (!wanted_read(op, words[i], &settings[i], problem))
            return false;
        for (int j = 0; j < i; j++)
            if (!strcmp(settings[i].name, settings[j].name))
                return FAIL(problem, "the key \"%s\" is repeated; write a choice as a|b",
                            settings[i].name);
    }
    return !pattern->where || check_where(pattern->where, op, problem) || FAIL_AT(problem, "where");
}

/* Operators that lack a key, a value or a name are left out, so long as one remains. */
static bool read_ops(struct pattern *pattern, const char *glob, char *const words[],
                     struct problem *problem)
{
    bool named = false, kept = false;
    for (int code = 1; code < pattern->op_count; code++) {
        const tw_op_info *op = tw_op_describe(code);
        struct problem later;
        if (fnmatch(glob, op->name, 0))
            continue;
        if (pattern->settings[code] || read_for(pattern, op, words, named ? &later : problem))
            kept = true;
        else
            free_settings(pattern, code);
        named = true;
    }
    if (!named && strchr(glob, '='))
        return FAIL(problem, "a pattern starts with an operator, or * for all");
    if (!named)
        find_operator(glob, problem);
    return kept;
}

bool pattern_read(const char *text, const struct expression *where, struct pattern **pattern,
                  struct problem *problem)
{
    int op_count = 1, count = 0;
    while (tw_op_describe(op_count))
        op_count++;
    *pattern = zeroed(1, sizeof **pattern + op_count * sizeof(struct wanted *));
    char copy[MAX_PATTERN_BYTES + 1], *words[MAX_PATTERN_WORDS + 1] = {0}, *rest = NULL;
    if (snprintf(copy, sizeof copy, "%s", text) > MAX_PATTERN_BYTES)
        return FAIL(problem, "a pattern may have %d bytes", MAX_PATTERN_BYTES);
    if (strstr(copy, "\u00a0"))
        return FAIL(problem,
                    "the pattern holds a no-break space; part its words with plain spaces");
    while ((words[count] = strtok_r(count ? NULL : copy, " \t\r\n", &rest)))
        if (++count > MAX_PATTERN_WORDS)
            return FAIL(problem, "a pattern may have %d words", MAX_PATTERN_WORDS);
    if (!count)
        return FAIL(problem, "the pattern is empty; write one like \"less* dtype=f16\"");
    **pattern = (struct pattern){where, count - 1, op_count};
    for (const char *glob = NULL; (glob = strsep(&words[0], "|"));)
        if (!read_ops(*pattern, glob, words + 1, problem))
            return false;
    return true;
}

void pattern_free(struct pattern *pattern)
{
    for (int code = 0; pattern && code < pattern->op_count; code++)
        free_settings(pattern, code);
    free(pattern);
}

/* What cannot be read or computed does not match, and so stays a failure. */
bool pattern_matches(const struct pattern *pattern, struct subject *subject)
{
    const struct wanted *settings = subject->op ? pattern->settings[subject->op->code] : NULL;
    struct problem ignored;
    struct value value;
    bool names_kernel = false;
    for (int i = 0; settings && i < pattern->setting_count; i++)
        names_kernel |= settings[i].key.field == FIELD_KERNEL;
    /* A driver's known fault must not excuse a bug in a user's kernel. */
    if (!names_kernel && strstr(subject->line, " kernel="))
        return false;
    if (!settings || (!pattern->setting_count && !pattern->where))
        return settings;
    if (!subject->tried)
        subject->readable = case_from_line(subject->line, &subject->c, &ignored);
    subject->tried = true;
    if (!subject->readable || subject->c.info != subject->op)
        return false;
    for (int i = 0; i < pattern->setting_count; i++)
        if (!wanted_holds(&settings[i], &subject->c, subject->line))
            return false;
    return !pattern->where ||
           (expression_evaluate(pattern->where, case_lookup, &subject->c, &value, &ignored) &&
            (value.kind == VALUE_REAL ? value.real != 0
                                      : value.kind == VALUE_INTEGER && value.integer));
}

void subject_free(struct subject *subject)
{
    case_free(&subject->c);
}
