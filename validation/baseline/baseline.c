/* Which entry covers a record. */
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "validation/baseline/entries.h"
#include "validation/judge/finding.h"

static bool has_part(const json_t *device, const char *field, const struct yaml_node *part)
{
    return !part || strcasestr(text_field(device, field), part->text);
}

static bool is_device(const json_t *device, const struct yaml_node *node)
{
    if (node->kind != YAML_MAP)
        return has_part(device, "name", node) || has_part(device, "platform", node);
    for (int i = 0; i < node->count; i++)
        if (!has_part(device, node->pairs[i].key->text, node->pairs[i].value))
            return false;
    return true;
}

bool baseline_check_device(const struct baseline *baseline, const json_t *device,
                           struct problem *problem)
{
    for (int i = 0; baseline && i < baseline->file_count; i++) {
        const struct yaml_node *node = yaml_get(baseline->files[i], "device");
        if (node && !is_device(device, node))
            return FAIL_NODE(problem, node,
                             "this baseline is for another device than \"%s\" (platform \"%s\", "
                             "driver \"%s\"); pick that one, or change the file's \"device\"",
                             text_field(device, "name"), text_field(device, "platform"),
                             text_field(device, "driver"));
    }
    return true;
}

size_t split_seed(const char *line, int64_t *seed, int64_t *gen)
{
    const char *seed_at = strstr(line, " seed="),
               *gen_at = seed_at ? strstr(seed_at, " gen=") : NULL;
    *seed = seed_at ? strtoll(strchr(seed_at, '=') + 1, NULL, 10) : 0;
    *gen = gen_at ? strtoll(strchr(gen_at, '=') + 1, NULL, 10) : 0;
    return seed_at ? (size_t)(seed_at - line) : strlen(line);
}

bool is_own_failure(const json_t *record)
{
    static const char *const symptoms[] = {UNEXPECTED_REFERENCE, TWO_DESCRIPTIONS, UNREADABLE_CASE};
    for (int i = 0; i < COUNT(symptoms); i++)
        if (!strncmp(text_field(record, "symptom"), symptoms[i], strlen(symptoms[i])))
            return true;
    return false;
}

enum status first_status(const json_t *record)
{
    for (enum status status = STATUS_FAIL; status < STATUS_FLAKY; status++)
        if (field_is(record, "failed_as", status_name(status)))
            return status;
    return status_of(record) == STATUS_XFAIL ? STATUS_FLAKY : status_of(record);
}

/* `list` has commas between its names. */
static bool names_any(const struct yaml_node *variants, const char *list)
{
    for (size_t length = 0; *list; list += length + (list[length] == ',')) {
        length = strcspn(list, ",");
        for (int i = 0; i < yaml_length(variants); i++) {
            const char *name = yaml_item(variants, i)->text;
            if (!strncasecmp(name, list, length) && !name[length])
                return true;
        }
    }
    return false;
}

static bool fits(const struct entry *entry, const json_t *record)
{
    if (entry->variants && !names_any(entry->variants, text_field(record, "variant")))
        return false;
    if (status_passes(status_of(record)))
        return !entry->flaky;
    const enum status status = first_status(record);
    bool shows = !entry->symptoms;
    for (int i = 0; !shows && i < yaml_length(entry->symptoms); i++)
        shows = !fnmatch(yaml_item(entry->symptoms, i)->text, text_field(record, "symptom"), 0);
    return shows && (!entry->statuses || status == STATUS_FLAKY || entry->statuses >> status & 1);
}

static int compare_stem(const struct listed *listed, const char *line, size_t length)
{
    const int order = strncmp(listed->stem, line, length);
    return order ? order : listed->stem[length] != 0;
}

static const struct entry *find_case(const struct baseline *baseline, const json_t *record)
{
    const char *line = text_field(record, "case");
    int64_t seed = 0, gen = 0;
    const size_t length = split_seed(line, &seed, &gen);
    int at = 0;
    for (int end = baseline->case_count; at < end;) {
        const int middle = at + (end - at) / 2;
        if (compare_stem(&baseline->cases[middle], line, length) < 0)
            at = middle + 1;
        else
            end = middle;
    }
    for (; at < baseline->case_count && !compare_stem(&baseline->cases[at], line, length); at++) {
        const struct listed *listed = &baseline->cases[at];
        if ((listed->seed == ANY_NUMBER || listed->seed == seed) &&
            (listed->gen == ANY_NUMBER || listed->gen == gen) && fits(listed->entry, record))
            return listed->entry;
    }
    return NULL;
}

static const struct entry *find_pattern(const struct baseline *baseline, const json_t *record)
{
    struct subject subject = {text_field(record, "case"),
                              .op = tw_op_find(text_field(record, "op"))};
    const struct entry *found = NULL;
    for (int i = 0; !found && i < baseline->pattern_count; i++)
        if (fits(baseline->patterns[i].entry, record) &&
            pattern_matches(baseline->patterns[i].pattern, &subject))
            found = baseline->patterns[i].entry;
    subject_free(&subject);
    return found;
}

const struct entry *baseline_find(const struct baseline *baseline, const json_t *record)
{
    if (!baseline || status_of(record) == STATUS_SKIP || is_own_failure(record))
        return NULL;
    const struct entry *entry = find_case(baseline, record);
    /* A refusal that passes has reached no kernel, and so shows no fault to be mended. */
    if (entry || !baseline->pattern_count ||
        (status_passes(status_of(record)) && !*text_field(record, "variant")))
        return entry;
    return find_pattern(baseline, record);
}

void baseline_apply(const struct baseline *baseline, json_t *record)
{
    const struct entry *entry = baseline_find(baseline, record);
    if (entry)
        status_change(record, status_passes(status_of(record)) ? STATUS_XPASS : STATUS_XFAIL,
                      json_text(entry->reason));
}
