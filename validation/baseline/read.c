/* From YAML to entries. */
#include <stdlib.h>
#include <string.h>

#include "validation/baseline/entries.h"
#include "validation/case/spelling.h"
#include "validation/support/memory.h"
#include "validation/support/typing.h"

enum { MAX_PATTERNS = 1000, MAX_VARIANT_NAMES = 64 };

/* One text or a sequence of them, if it is there at all. */
static bool check_texts(const struct yaml_node *map, const char *key, struct problem *problem)
{
    const struct yaml_node *node = yaml_get(map, key);
    if (node && !yaml_length(node))
        return FAIL_NODE(problem, node, "%s is an empty sequence", key);
    for (int i = 0; i < yaml_length(node); i++) {
        const struct yaml_node *item = yaml_item(node, i);
        if (!yaml_expect(item, YAML_SCALAR, key, problem))
            return false;
        if (!item->text[strspn(item->text, " \t\r\n")])
            return FAIL_NODE(problem, item, "%s is empty", key);
    }
    return true;
}

static bool check_text(const struct yaml_node *map, const char *key, struct problem *problem)
{
    const struct yaml_node *node = yaml_get(map, key);
    return !node ||
           (yaml_expect(node, YAML_SCALAR, key, problem) && check_texts(map, key, problem));
}

/* Reports take a reason for one line. */
static char *one_line(const char *text)
{
    struct text line;
    FILE *stream = text_open(&line);
    char *copy = must(strdup(text)), *rest = NULL;
    for (const char *word = strtok_r(copy, " \t\r\n", &rest), *gap = ""; word;
         word = strtok_r(NULL, " \t\r\n", &rest), gap = " ")
        fprintf(stream, "%s%s", gap, word);
    free(copy);
    return text_close(&line);
}

static bool read_statuses(const struct yaml_node *node, struct entry *entry,
                          struct problem *problem)
{
    const char *names[STATUS_COUNT] = {0};
    for (enum status status = STATUS_FAIL; status < STATUS_FLAKY; status++)
        names[status - STATUS_FAIL] = status_name(status);
    for (int i = 0, index = 0; i < yaml_length(node); i++) {
        const struct yaml_node *item = yaml_item(node, i);
        if (!strcmp(item->text, status_name(STATUS_FLAKY)))
            return FAIL_NODE(problem, item, "status says how a run fails; write \"flaky: true\"");
        if (!read_word(item->text, names, &index, problem))
            return FAIL_AT(problem, "%s:%d: status", item->file, item->line);
        entry->statuses |= 1U << (STATUS_FAIL + index);
    }
    return true;
}

static bool check_variants(const struct yaml_node *node, struct problem *problem)
{
    const char *names[MAX_VARIANT_NAMES + 1] = {0}, *name = NULL;
    for (tw_opcode code = 1; node && tw_op_describe(code); code++)
        for (int i = 0; (name = tw_op_variant(code, i)); i++) {
            int at = 0;
            while (at < MAX_VARIANT_NAMES - 1 && names[at] && strcmp(names[at], name) != 0)
                at++;
            names[at] = name;
        }
    for (int i = 0, index = 0; i < yaml_length(node); i++)
        if (!read_word(yaml_item(node, i)->text, names, &index, problem))
            return FAIL_AT(problem, "%s:%d: variant", yaml_item(node, i)->file,
                           yaml_item(node, i)->line);
    return true;
}

static bool read_flaky(const struct yaml_node *node, struct entry *entry, struct problem *problem)
{
    return !node || read_switch(node->text, &entry->flaky, problem) ||
           FAIL_AT(problem, "%s:%d: flaky", node->file, node->line);
}

/* Any text is a sound glob, but these would match nothing. */
static bool check_symptoms(const struct yaml_node *node, struct problem *problem)
{
    for (int i = 0; i < yaml_length(node); i++) {
        const struct yaml_node *item = yaml_item(node, i);
        if (item->plain && lookalike_in(item->text))
            return FAIL_NODE(problem, item, "symptom: \"%.80s\" is not as a run would print it",
                             item->text);
    }
    return true;
}

static struct listed *add_listed(struct listed **list, int *count, const struct entry *entry)
{
    if (!(*count & (*count - 1)))
        *list = resized(*list, 2 * *count + 1, sizeof **list);
    (*list)[*count] = (struct listed){entry, .order = *count};
    return &(*list)[(*count)++];
}

static bool has_key(const struct case_text *text, const char *key)
{
    for (int i = 0; i < text->count; i++)
        if (!strcmp(text->settings[i].key, key))
            return true;
    return false;
}

static bool read_case(const char *text, struct listed *listed, struct problem *problem)
{
    struct case_words words;
    struct test_case c = {0};
    bool ok = case_split(text, NULL, &words, problem);
    if (ok && case_read(&words.text, 0, &c, problem) && case_check(&c, problem))
        listed->stem = case_line(&c);
    else if (((ok && strstr(text, "=@")) || has_key(&words.text, "kernel")) &&
             has_key(&words.text, "gen"))
        listed->stem = one_line(text); /* from a report, and its file may be on another machine */
    else
        ok = false;
    if (ok) {
        listed->stem[split_seed(listed->stem, &listed->seed, &listed->gen)] = 0;
        listed->seed = has_key(&words.text, "seed") ? listed->seed : ANY_NUMBER;
        listed->gen = has_key(&words.text, "gen") ? listed->gen : ANY_NUMBER;
    } else if (strpbrk(text, "*|")) {
        problem_append(problem, "; wildcards belong under \"pattern\"");
    }
    case_free(&c);
    case_words_free(&words);
    return ok;
}

static bool read_lines(struct baseline *baseline, const struct yaml_node *map, struct entry *entry,
                       struct problem *problem)
{
    const struct yaml_node *cases = yaml_get(map, "case"), *patterns = yaml_get(map, "pattern"),
                           *where = yaml_get(map, "where");
    if (!cases && !patterns)
        return FAIL_NODE(problem, map, "an entry needs a \"case\" or a \"pattern\"");
    if (where && cases)
        return FAIL_NODE(problem, where, "where narrows a pattern, not a case");
    if (where && !expression_parse(where->text, &entry->where, problem))
        return FAIL_AT(problem, "%s:%d: where", where->file, where->line);
    for (int i = 0; i < yaml_length(cases); i++)
        if (!read_case(yaml_item(cases, i)->text,
                       add_listed(&baseline->cases, &baseline->case_count, entry), problem))
            return FAIL_AT_NODE(problem, yaml_item(cases, i));
    for (int i = 0; i < yaml_length(patterns); i++) {
        const struct yaml_node *item = yaml_item(patterns, i);
        if (baseline->pattern_count == MAX_PATTERNS)
            return FAIL_NODE(problem, item, "a run's baselines may have %d patterns", MAX_PATTERNS);
        struct listed *listed = add_listed(&baseline->patterns, &baseline->pattern_count, entry);
        if (!pattern_read(item->text, entry->where, &listed->pattern, problem))
            return FAIL_AT_NODE(problem, item);
    }
    return true;
}

static bool read_entry(struct baseline *baseline, const struct yaml_node *map,
                       struct problem *problem)
{
    enum { SINGLE_KEYS = 3 };
    static const char *const keys[] = {"reason",  "where",  "flaky",   "case", "pattern",
                                       "variant", "status", "symptom", NULL};
    if (!yaml_expect(map, YAML_MAP, "an entry", problem) || !yaml_check_keys(map, keys, problem))
        return false;
    for (int i = 0; keys[i]; i++)
        if (!(i < SINGLE_KEYS ? check_text : check_texts)(map, keys[i], problem))
            return false;
    if (!yaml_get(map, "reason"))
        return FAIL_NODE(problem, map, "an entry needs a \"reason\"");
    struct entry *entry = zeroed(1, sizeof *entry);
    *entry =
        (struct entry){baseline->entries, one_line(yaml_get(map, "reason")->text),
                       .variants = yaml_get(map, "variant"), .symptoms = yaml_get(map, "symptom")};
    baseline->entries = entry;
    return read_statuses(yaml_get(map, "status"), entry, problem) &&
           check_variants(entry->variants, problem) && check_symptoms(entry->symptoms, problem) &&
           read_flaky(yaml_get(map, "flaky"), entry, problem) &&
           read_lines(baseline, map, entry, problem);
}

static bool check_device(const struct yaml_node *root, struct problem *problem)
{
    static const char *const keys[] = {"name", "platform", "driver", NULL};
    const struct yaml_node *device = yaml_get(root, "device");
    if (!device || device->kind != YAML_MAP)
        return check_text(root, "device", problem);
    for (int i = 0; keys[i]; i++)
        if (!check_text(device, keys[i], problem))
            return false;
    return yaml_check_keys(device, keys, problem);
}

/* A later format may have keys that this one lacks, but a misspelt "format" is not missing. */
static bool check_top_level(const struct yaml_node *root, struct problem *problem)
{
    static const char *const keys[] = {"format", "device", "known", NULL};
    const struct yaml_node *format = yaml_get(root, "format");
    int64_t number = BASELINE_FORMAT;
    if (!yaml_expect(root, YAML_MAP, "a baseline", problem))
        return false;
    if (yaml_get(root, "type") || yaml_get(root, "sweeps"))
        return FAIL_NODE(problem, root, "this is a report or a dataset, not a baseline");
    if (format && !read_integer(format->text, 1, INT32_MAX, &number, problem))
        return FAIL_AT(problem, "%s:%d: format", format->file, format->line);
    if (format && number != BASELINE_FORMAT)
        return FAIL_NODE(problem, format,
                         "format %d needs a newer twinop; this one reads format %d", (int)number,
                         BASELINE_FORMAT);
    return yaml_check_keys(root, keys, problem) && check_device(root, problem) &&
           (format || FAIL_NODE(problem, root, "a baseline needs \"format: %d\"", BASELINE_FORMAT));
}

static int compare_cases(const void *first, const void *second)
{
    const struct listed *a = first, *b = second;
    const int order = strcmp(a->stem, b->stem);
    return order ? order : a->order - b->order;
}

bool baseline_add_file(struct baseline *baseline, struct yaml_node *root, struct problem *problem)
{
    baseline->files =
        resized(baseline->files, baseline->file_count + 1, sizeof(struct yaml_node *));
    baseline->files[baseline->file_count++] = root;
    if (!check_top_level(root, problem))
        return false;
    const struct yaml_node *known = yaml_get(root, "known");
    if (!known || (known->plain && !*known->text))
        return true;
    for (int i = 0; i < yaml_length(known); i++)
        if (!read_entry(baseline, yaml_item(known, i), problem))
            return false;
    if (baseline->cases)
        qsort(baseline->cases, baseline->case_count, sizeof *baseline->cases, compare_cases);
    return true;
}

bool baseline_read(const struct words *paths, struct baseline **baseline, struct problem *problem)
{
    *baseline = paths->count ? zeroed(1, sizeof **baseline) : NULL;
    for (int i = 0; i < paths->count; i++) {
        struct yaml_node *root = yaml_read_file(paths->at[i], problem);
        if (!root && strstr(problem->text, "scanning an alias"))
            problem_append(problem, "; quote a pattern or symptom that starts with *");
        if (!root || !baseline_add_file(*baseline, root, problem)) {
            baseline_free(*baseline);
            *baseline = NULL;
            return false;
        }
    }
    return true;
}

void baseline_free(struct baseline *baseline)
{
    if (!baseline)
        return;
    for (int i = 0; i < baseline->case_count; i++)
        free(baseline->cases[i].stem);
    for (int i = 0; i < baseline->pattern_count; i++)
        pattern_free(baseline->patterns[i].pattern);
    for (struct entry *entry = baseline->entries, *next; entry; entry = next) {
        next = entry->next;
        expression_free(entry->where);
        free(entry->reason);
        free(entry);
    }
    for (int i = 0; i < baseline->file_count; i++)
        yaml_tree_free(baseline->files[i]);
    free(baseline->files);
    free(baseline->cases);
    free(baseline->patterns);
    free(baseline);
}
