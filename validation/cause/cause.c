/* From groups to `cause` records. */
#include "validation/cause/cause.h"

#include <stdlib.h>

#include "validation/cause/group.h"
#include "validation/support/memory.h"

/* What is kept of a cause, to tell which cases are its own. The conditions have no phrase. */
struct claim {
    json_t *record;
    int count;
    struct condition conditions[COUNT(((struct rule *)NULL)->clues)];
};

struct causes {
    struct census census;
    bool has_failure;
    int claim_count;
    struct claim claims[MOST_CAUSES];
};

struct causes *causes_new(void)
{
    struct causes *causes = zeroed(1, sizeof *causes);
    census_open(&causes->census);
    return causes;
}

void causes_add(struct causes *causes, const json_t *record)
{
    causes->has_failure |= status_fails(status_of(record));
    census_add(&causes->census, record);
}

static void drop_claims(struct causes *causes)
{
    while (causes->claim_count)
        json_decref(causes->claims[--causes->claim_count].record);
}

void causes_free(struct causes *causes)
{
    if (!causes)
        return;
    drop_claims(causes);
    census_close(&causes->census);
    free(causes);
}

static int64_t count_passing(const struct evidence *evidence, const struct group *group)
{
    uint64_t *passes = passes_like(evidence, group->failures, group->rule.clues, group->rule.count);
    int64_t count = 0;
    for (int bit = 0; bit < evidence->word_count * WORD_BITS; bit++)
        if (set_has(passes, bit) && !evidence->kinds[bit]->failed)
            count += evidence->kinds[bit]->count;
    free(passes);
    return count;
}

/* A failure counts under the first variant that it struck, so "only variant cpu" must not clear
 * gpu. */
static void print_untried(FILE *stream, const struct evidence *evidence, const struct group *group,
                          const struct clue *variant)
{
    const struct vocabulary *names = &evidence->census->words[VARIANTS];
    struct rule others = {0};
    for (int i = 0; i < group->rule.count; i++)
        if (group->rule.clues[i]->condition->trait != TRAIT_VARIANT)
            others.clues[others.count++] = group->rule.clues[i];
    uint64_t *passes = passes_like(evidence, group->failures, others.clues, others.count);
    uint32_t tried = variant->condition->low;
    for (int bit = 0; bit < evidence->word_count * WORD_BITS; bit++)
        tried |= set_has(passes, bit) ? trait_at(evidence, bit, TRAIT_VARIANT) : 0;
    free(passes);
    int count = 0;
    for (uint32_t i = 1; i <= json_array_size(names->words); i++)
        if (!(tried >> i & 1))
            fprintf(stream, "%s%s", count++ ? " or " : " (and perhaps ", word_of(names, i));
    fputs(count ? ")" : "", stream);
}

static json_t *phrases_of(const struct evidence *evidence, const struct group *group)
{
    json_t *phrases = must(json_array());
    for (enum trait trait = 0; trait < TRAIT_COUNT; trait++)
        for (int i = 0; i < group->rule.count; i++) {
            const struct clue *clue = group->rule.clues[i];
            struct text phrase;
            if (clue->condition->trait != trait)
                continue;
            fputs(clue->condition->phrase, text_open(&phrase));
            if (trait == TRAIT_VARIANT)
                print_untried(phrase.stream, evidence, group, clue);
            json_array_append_new(phrases, json_taking(text_close(&phrase)));
        }
    return phrases;
}

/* Such as "wrong values in y or range". */
static json_t *symptom_of(const struct census *census, const struct kind *smallest,
                          const bool symptoms[])
{
    const uint32_t own = smallest->traits[TRAIT_SYMPTOM];
    struct text text;
    fputs(strchr(word_of(&census->words[SYMPTOMS], own), ' ') + 1, text_open(&text));
    for (uint32_t i = 1; i <= MOST_SYMPTOMS; i++)
        if (symptoms[i] && i != own)
            fprintf(text.stream, " or%s", strrchr(word_of(&census->words[SYMPTOMS], i), ' '));
    return json_taking(text_close(&text));
}

static json_t *record_of(struct census *census, const struct evidence *evidence,
                         const struct group *group, bool is_rest)
{
    const struct kind *smallest = NULL;
    bool symptoms[MOST_SYMPTOMS + 1] = {0};
    for (int bit = 0; bit < evidence->word_count * WORD_BITS; bit++)
        if (set_has(group->failures, bit)) {
            const struct kind *kind = evidence->kinds[bit];
            smallest = !smallest || has_smaller_case(kind, smallest) ? kind : smallest;
            symptoms[kind->traits[TRAIT_SYMPTOM]] = true;
        }
    if (!smallest)
        return NULL;
    json_t *ops = must(json_array()), *example = census_example(census, smallest);
    for (int op = 1; op < evidence->op_count; op++)
        if (group->rule.ops[op])
            json_array_append_new(ops, json_string(word_of(&census->words[OPS], op)));
    const uint32_t symptom = smallest->traits[TRAIT_SYMPTOM];
    const char *status =
        symptom ? word_of(&census->words[SYMPTOMS], symptom) : status_name(status_of(example));
    return must(json_pack("{ss sI ss% so so so sI so* so*}", "type", "cause", "count",
                          (json_int_t)group->count, "status", status, strcspn(status, " "),
                          "symptom",
                          is_rest ? json_string("other failures, of any status")
                                  : symptom_of(census, smallest, symptoms),
                          "ops", ops, "only", phrases_of(evidence, group), "passing",
                          (json_int_t)count_passing(evidence, group), "rest",
                          is_rest ? json_true() : NULL, "example", example));
}

static void add_claim(struct causes *causes, const struct rule *rule, json_t *record)
{
    struct claim *claim = &causes->claims[causes->claim_count++];
    *claim = (struct claim){json_incref(record), .count = rule->count};
    for (int i = 0; i < rule->count; i++) {
        claim->conditions[i] = *rule->clues[i]->condition;
        claim->conditions[i].phrase = NULL;
    }
}

static bool is_claimed(const struct claim *claim, const json_t *record, const uint32_t traits[])
{
    const json_t *ops = json_object_get(claim->record, "ops");
    bool claimed = false;
    for (size_t i = 0; claim->count && i < json_array_size(ops); i++)
        claimed |= json_equal(json_array_get(ops, i), json_object_get(record, "op"));
    for (const struct condition *at = claim->conditions; at < claim->conditions + claim->count;
         at++)
        claimed &= condition_holds(at, traits[at->trait]);
    return claimed && field_is(json_object_get(claim->record, "example"), "symptom",
                               text_field(record, "symptom"));
}

bool causes_give_to_another(struct causes *causes, const json_t *cause, const json_t *record)
{
    uint32_t traits[TRAIT_COUNT] = {0};
    bool own = false, other = false;
    traits_read(causes->census.words, record, traits);
    for (const struct claim *at = causes->claims; at < causes->claims + causes->claim_count; at++)
        *(at->record == cause ? &own : &other) |= is_claimed(at, record, traits);
    return other && !own;
}

json_t *causes_records(struct causes *causes)
{
    json_t *records = must(json_array());
    if (!causes->has_failure)
        return records;
    struct conditions conditions = conditions_for(&causes->census);
    struct evidence evidence;
    evidence_open(&evidence, &causes->census, &conditions);
    struct groups groups = groups_find(&evidence);
    drop_claims(causes);
    for (int i = 0; i < groups.count; i++) {
        json_t *record = record_of(&causes->census, &evidence, &groups.at[i],
                                   groups.has_rest && i == groups.count - 1);
        add_claim(causes, &groups.at[i].rule, record);
        json_array_append_new(records, record);
    }
    groups_free(&groups);
    evidence_close(&evidence);
    conditions_free(&conditions);
    return records;
}
