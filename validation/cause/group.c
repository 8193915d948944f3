#include "validation/cause/group.h"

#include <stdlib.h>

#include "validation/support/memory.h"

/* Each takes a few searches, so this bounds the time. */
enum { MOST_RULES = 2 * MOST_CAUSES };

/* More conditions than three plain faults would have. */
enum { INTRICATE = 7 };

/* Failures with so many passes for each are no part of a fault that shows most of the time. */
enum { STRAY = 10 };

size_t stem_length(const struct census *census, const struct kind *kind)
{
    const char *symptom = word_of(&census->words[SYMPTOMS], kind->traits[TRAIT_SYMPTOM]),
               *last = strrchr(symptom, ' ');
    const tw_op_info *op = tw_op_find(word_of(&census->words[OPS], kind->traits[TRAIT_OP]));
    for (int i = 0; op && last != strchr(symptom, ' ') && i < op->output_count; i++)
        if (!strcmp(last + 1, tw_op_output(op->code, i)->name))
            return (size_t)(last + 1 - symptom);
    return strlen(symptom);
}

uint64_t *passes_like(const struct evidence *evidence, const uint64_t *failures,
                      const struct clue *const clues[], int count)
{
    uint64_t *passes = set_new(evidence, NULL);
    uint32_t work = 0;
    bool ops[MOST_OPS + 1] = {0};
    for (int bit = 0; bit < evidence->word_count * WORD_BITS; bit++)
        if (set_has(failures, bit)) {
            work |= trait_at(evidence, bit, TRAIT_WORK);
            ops[trait_at(evidence, bit, TRAIT_OP)] = true;
        }
    work = work & WORK_KERNEL ? WORK_KERNEL : work | WORK_KERNEL;
    for (int op = 0; op < evidence->op_count; op++)
        for (int bit = evidence->ops[op].passes * WORD_BITS;
             ops[op] && bit < evidence->ops[op].end * WORD_BITS; bit++)
            if (evidence->kinds[bit] && trait_at(evidence, bit, TRAIT_WORK) & work)
                set_flip(passes, bit);
    uint64_t *met = set_meeting(evidence, passes, clues, count);
    free(passes);
    return met;
}

static struct group *add_group(struct groups *groups, const struct evidence *evidence)
{
    groups->at = resized(groups->at, groups->count + 1, sizeof *groups->at);
    groups->at[groups->count] = (struct group){.failures = set_new(evidence, NULL)};
    return &groups->at[groups->count++];
}

/* Moves the failures of one operator that are in `which`. */
static void move(const struct evidence *evidence, struct group *from, struct group *to, int op,
                 const uint64_t *which)
{
    const struct stretch *words = &evidence->ops[op];
    for (int bit = words->failures * WORD_BITS; bit < words->passes * WORD_BITS; bit++)
        if (set_has(from->failures, bit) && set_has(which, bit)) {
            set_flip(from->failures, bit);
            set_flip(to->failures, bit);
            from->count -= evidence->kinds[bit]->count;
            to->count += evidence->kinds[bit]->count;
        }
    from->rule.ops[op] = set_count(from->failures, from->failures, words->failures, words->passes);
    to->rule.ops[op] = set_count(to->failures, to->failures, words->failures, words->passes);
}

static void move_all(const struct evidence *evidence, struct group *from, struct group *to)
{
    for (int op = 0; op < evidence->op_count; op++)
        move(evidence, from, to, op, from->failures);
}

static bool meets_all(const struct evidence *evidence, const struct group *group,
                      const struct rule *rule, int begin, int end)
{
    uint64_t *met = set_meeting(evidence, group->failures, rule->clues, rule->count);
    const bool all = !memcmp(met + begin, group->failures + begin, (end - begin) * sizeof *met);
    free(met);
    return all;
}

/* Of the kinds that meet the rule, how many passed for each that failed. */
static double vagueness(const struct evidence *evidence, const uint64_t *failures,
                        const struct rule *rule)
{
    uint64_t *passes = passes_like(evidence, failures, rule->clues, rule->count);
    const double count = set_count(passes, passes, 0, evidence->word_count);
    free(passes);
    return count ? count / set_count(failures, failures, 0, evidence->word_count) : 0;
}

static bool is_exact(const struct evidence *evidence, const uint64_t *failures,
                     const struct rule *rule)
{
    return vagueness(evidence, failures, rule) == 0;
}

static uint64_t *with_passes(const struct evidence *evidence, const uint64_t *failures)
{
    uint64_t *open = passes_like(evidence, failures, NULL, 0);
    set_add(evidence, open, failures);
    return open;
}

/* An earlier rule may have taken what a later, exact one explains as well. That one takes back a
 * whole group, or else what lies in its own operators. */
static void take_back(const struct evidence *evidence, struct group *earlier, struct group *later)
{
    const struct rule *rule = &later->rule;
    if (!is_exact(evidence, later->failures, rule))
        return;
    if (meets_all(evidence, earlier, rule, 0, evidence->word_count) &&
        is_exact(evidence, earlier->failures, rule))
        move_all(evidence, earlier, later);
    for (int op = 0; op < evidence->op_count; op++)
        if (rule->ops[op] && earlier->rule.ops[op] &&
            meets_all(evidence, earlier, rule, evidence->ops[op].failures,
                      evidence->ops[op].passes))
            move(evidence, earlier, later, op, earlier->failures);
}

static bool take_next(const struct evidence *evidence, struct group *left, struct group *group)
{
    uint64_t *open = with_passes(evidence, left->failures);
    const bool found = find_rule(evidence, open, &group->rule);
    uint64_t *met = set_meeting(evidence, open, group->rule.clues, group->rule.count);
    for (int op = 0; found && op < evidence->op_count; op++)
        if (group->rule.ops[op])
            move(evidence, left, group, op, met);
    free(met);
    free(open);
    return found;
}

static void take_groups(const struct evidence *evidence, struct groups *groups, int symptom,
                        int first, int *budget)
{
    for (bool found = true; found && groups->at[symptom].count && *budget > 0; *budget -= found) {
        struct group *group = add_group(groups, evidence);
        found = take_next(evidence, &groups->at[symptom], group);
        for (struct group *earlier = &groups->at[first]; found && earlier < group; earlier++)
            take_back(evidence, earlier, group);
    }
}

/* Whether the group is vague, and its own rule says little more than that of the whole. */
static bool is_loose_piece(const struct evidence *evidence, const struct group *group,
                           const struct rule *whole)
{
    const double loss = vagueness(evidence, group->failures, whole);
    return loss < STRAY && loss < 2 * vagueness(evidence, group->failures, &group->rule);
}

/* A fault that the conditions cannot quite express breaks into pieces: several intricate ones, or
 * some that are vague. This joins all the groups that meet what two of them share, if they look
 * like such pieces and the whole is not much vaguer. */
static void join(const struct evidence *evidence, struct group *a, const struct group *b,
                 struct group *first, const struct group *end)
{
    uint64_t *failures = set_new(evidence, a->failures);
    set_add(evidence, failures, b->failures);
    uint64_t *open = with_passes(evidence, failures);
    const struct rule rule = common_rule(evidence, open);
    free(open);
    int clues = 0;
    bool vague = false;
    for (const struct group *group = first; group < end; group++)
        if (group->count && meets_all(evidence, group, &rule, 0, evidence->word_count)) {
            set_add(evidence, failures, group->failures);
            clues += group->rule.count;
            vague |= is_loose_piece(evidence, group, &rule);
        }
    if (rule.count && (vague || clues >= INTRICATE) && vagueness(evidence, failures, &rule) <= 1) {
        for (struct group *group = first; group < end; group++)
            if (group != a && meets_all(evidence, group, &rule, 0, evidence->word_count))
                move_all(evidence, group, a);
        a->rule.count = rule.count;
        memcpy(a->rule.clues, rule.clues, sizeof rule.clues);
    }
    free(failures);
}

/* Takes groups out of that of one symptom, in which what no rule explains remains. */
static void divide(const struct evidence *evidence, struct groups *groups, int symptom, int *budget)
{
    const int first = groups->count;
    take_groups(evidence, groups, symptom, first, budget);
    /* A vague rule may have straddled two faults, of which one has since been taken away. */
    bool exact_follows = false;
    for (int i = groups->count - 1, left = *budget; i >= first && left > 1; i--) {
        struct group *group = &groups->at[i];
        if (group->count && is_exact(evidence, group->failures, &group->rule)) {
            exact_follows = true;
        } else if (group->count && exact_follows) {
            move_all(evidence, group, &groups->at[symptom]);
            left--;
        }
    }
    take_groups(evidence, groups, symptom, first, budget);
    for (struct group *group = &groups->at[first]; group < groups->at + groups->count; group++)
        if (!group->rule.count && !is_exact(evidence, group->failures, &group->rule))
            move_all(evidence, group, &groups->at[symptom]);
    struct group *start = &groups->at[first], *end = groups->at + groups->count;
    for (struct group *a = start; a < end; a++)
        for (const struct group *b = a + 1; a->count && b < end; b++)
            if (b->count)
                join(evidence, a, b, start, end);
}

/* "wrong values in y" and "wrong values in range" are one symptom. What the census had no word for
 * goes to the rest. */
static void group_by_symptom(const struct evidence *evidence, struct groups *groups,
                             struct group *rest)
{
    json_t *numbers = must(json_object());
    for (int bit = 0; bit < evidence->word_count * WORD_BITS; bit++) {
        const struct kind *kind = evidence->kinds[bit];
        if (!kind || is_pass(evidence, bit))
            continue;
        const uint32_t symptom = kind->traits[TRAIT_SYMPTOM], op = kind->traits[TRAIT_OP];
        char *stem = must(strndup(word_of(&evidence->census->words[SYMPTOMS], symptom),
                                  stem_length(evidence->census, kind)));
        if (symptom && op && !json_object_get(numbers, stem))
            json_object_set_new(numbers, stem, json_integer(groups->count));
        const size_t number = (size_t)integer_field(numbers, stem);
        struct group *group = !symptom || !op                  ? rest
                              : number < (size_t)groups->count ? &groups->at[number]
                                                               : add_group(groups, evidence);
        set_flip(group->failures, bit);
        group->rule.ops[op] = true;
        group->count += kind->count;
        free(stem);
    }
    json_decref(numbers);
}

/* Stable, so that the order is the same under any libc. Empty groups are dropped. */
static void sort(struct groups *groups)
{
    for (int i = 1; i < groups->count; i++) {
        const struct group group = groups->at[i];
        int at = i;
        for (; at && groups->at[at - 1].count < group.count; at--)
            groups->at[at] = groups->at[at - 1];
        groups->at[at] = group;
    }
    while (groups->count && !groups->at[groups->count - 1].count)
        free(groups->at[--groups->count].failures);
}

struct groups groups_find(const struct evidence *evidence)
{
    struct groups groups = {0};
    struct group rest = {.failures = set_new(evidence, NULL)};
    group_by_symptom(evidence, &groups, &rest);
    sort(&groups);
    const int symptoms = groups.count < MOST_CAUSES ? groups.count : MOST_CAUSES;
    /* A symptom leaves two rules for each that follows. */
    for (int i = 0, budget = MOST_RULES - 2 * symptoms; i < symptoms; i++) {
        budget += 2;
        divide(evidence, &groups, i, &budget);
    }
    sort(&groups);
    while (groups.count + (rest.count > 0) > MOST_CAUSES) {
        move_all(evidence, &groups.at[--groups.count], &rest);
        free(groups.at[groups.count].failures);
    }
    groups.has_rest = rest.count;
    if (rest.count)
        move_all(evidence, &rest, add_group(&groups, evidence));
    free(rest.failures);
    return groups;
}

void groups_free(struct groups *groups)
{
    for (int i = 0; i < groups->count; i++)
        free(groups->at[i].failures);
    free(groups->at);
}
