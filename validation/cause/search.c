#include "validation/cause/search.h"

#include <math.h>
#include <stdlib.h>

#include "validation/support/memory.h"

enum { BEAM = 8, MOST_PARTS = 4, PARTS_MAY_MISS_ONE_IN = 50, LEAST_CONTRAST = 3 };

/* In nats. Without it, one handful of random failures in a hundred gets a condition. */
enum { MARGIN_OVER_CHANCE = 2 };

struct counts {
    int op, failures, passes;
};

/* A rule as it is tried. It takes the operators in which enough of what it covers failed. */
struct trial {
    int count;
    const struct clue *clues[MOST_CLUES];
    double least_share, cost, worth;
    struct counts covered;
    int passes_in_all; /* of every operator in which it covers a failure */
};

struct search {
    const struct evidence *evidence;
    const uint64_t *open;
    int op_count, ops[MOST_OPS + 1]; /* those with failures; the others have nothing to compare */
    double op_costs[MOST_OPS + 2];   /* of naming so many of them */
    struct counts all;
    struct trial best, best_exact; /* the second covers no pass */
};

static double x_log_x(double x)
{
    return x > 0 ? x * log(x) : 0;
}

/* What it takes to say which of these cases failed, in nats. */
static double doubt(int failures, int passes)
{
    return x_log_x(failures + passes) - x_log_x(failures) - x_log_x(passes);
}

static double share_of(struct counts counts)
{
    return (double)counts.failures / (counts.failures + counts.passes);
}

static double saving(struct counts part, struct counts all)
{
    if (!part.failures || share_of(part) <= share_of(all))
        return 0;
    return doubt(all.failures, all.passes) - doubt(part.failures, part.passes) -
           doubt(all.failures - part.failures, all.passes - part.passes);
}

/* The passes of an operator with no failure in both sets are not counted. */
static struct counts count_op(const struct evidence *evidence, int op, const uint64_t *a,
                              const uint64_t *b)
{
    const struct stretch *words = &evidence->ops[op];
    const int failures = set_count(a, b, words->failures, words->passes);
    return (struct counts){op, failures, failures ? set_count(a, b, words->passes, words->end) : 0};
}

uint64_t *set_meeting(const struct evidence *evidence, const uint64_t *within,
                      const struct clue *const clues[], int count)
{
    uint64_t *set = set_new(evidence, within);
    for (int i = 0; i < count; i++)
        for (int word = 0; word < evidence->word_count; word++)
            set[word] &= clues[i]->set[word];
    return set;
}

/* Gives the trial of these clues on the operators that suit them best. The clues leave `a` & `b`.
 */
static struct trial weigh(struct search *search, struct trial trial, const uint64_t *a,
                          const uint64_t *b)
{
    struct counts ops[MOST_OPS + 1];
    int count = 0;
    double cost = 0;
    for (int i = 0; i < trial.count; i++)
        cost += trial.clues[i]->cost;
    trial.passes_in_all = 0;
    for (int i = 0; i < search->op_count; i++) {
        const struct counts op = count_op(search->evidence, search->ops[i], a, b);
        if (!op.failures)
            continue;
        int at = count++;
        for (; at && share_of(ops[at - 1]) < share_of(op); at--)
            ops[at] = ops[at - 1];
        ops[at] = op;
        trial.passes_in_all += op.passes;
    }
    struct trial best = {.worth = -INFINITY};
    trial.covered = (struct counts){0};
    for (int i = 0; i < count; i++) {
        trial.covered.failures += ops[i].failures;
        trial.covered.passes += ops[i].passes;
        trial.least_share = share_of(ops[i]);
        if (i + 1 < count && share_of(ops[i + 1]) == trial.least_share)
            continue;
        trial.cost = cost + search->op_costs[i + 1];
        trial.worth = saving(trial.covered, search->all) - trial.cost;
        if (trial.worth > best.worth)
            best = trial;
        if (!trial.covered.passes && trial.worth > search->best_exact.worth)
            search->best_exact = trial;
    }
    if (best.worth > search->best.worth)
        search->best = best;
    return best;
}

/* Keeps the beam sorted, and without two that cover the same. */
static void offer(struct trial beam[BEAM], const struct trial *trial)
{
    for (int i = 0; i < BEAM; i++)
        if (beam[i].covered.failures == trial->covered.failures &&
            beam[i].covered.passes == trial->covered.passes && beam[i].worth >= trial->worth)
            return;
    for (int at = BEAM - 1; at >= 0 && trial->worth > beam[at].worth; at--) {
        if (at + 1 < BEAM)
            beam[at + 1] = beam[at];
        beam[at] = *trial;
    }
}

/* Tries it with each further clue. Only each trait's best is offered, lest the beam fill with
 * neighbouring thresholds. */
static void extend(struct search *search, struct trial trial, struct trial beam[BEAM])
{
    const struct evidence *evidence = search->evidence;
    uint64_t *set = set_meeting(evidence, search->open, trial.clues, trial.count);
    const int passes = weigh(search, trial, set, set).passes_in_all;
    struct trial best[TRAIT_COUNT] = {{0}};
    trial.count++;
    for (int i = 0; i < evidence->clue_count && passes && trial.count <= MOST_CLUES; i++) {
        trial.clues[trial.count - 1] = &evidence->clues[i];
        const struct trial tried = weigh(search, trial, set, evidence->clues[i].set);
        struct trial *rival = &best[evidence->clues[i].condition->trait];
        if (tried.passes_in_all && tried.passes_in_all < passes &&
            (!rival->count || tried.worth > rival->worth))
            *rival = tried;
    }
    for (int trait = 0; beam && trait < TRAIT_COUNT; trait++)
        if (best[trait].count)
            offer(beam, &best[trait]);
    free(set);
}

/* Drops or exchanges one clue at a time, while that helps. */
static void polish(struct search *search, const struct trial *trial)
{
    for (struct trial start = {0}; trial->worth > start.worth;) {
        start = *trial;
        for (int i = 0; i < start.count; i++) {
            struct trial shorter = start;
            shorter.clues[i] = shorter.clues[--shorter.count];
            extend(search, shorter, NULL);
        }
    }
}

static void begin(struct search *search, const struct evidence *evidence, const uint64_t *open)
{
    *search = (struct search){evidence, .open = open};
    for (int op = 0; op < evidence->op_count; op++) {
        const struct counts counts = count_op(evidence, op, open, open);
        if (counts.failures)
            search->ops[search->op_count++] = op;
        search->all.failures += counts.failures;
        search->all.passes += counts.passes;
    }
}

static void run_search(struct search *search, const struct evidence *evidence, const uint64_t *open)
{
    begin(search, evidence, open);
    for (int n = search->op_count, k = 1; k < n; k++)
        search->op_costs[k] = log(n) + lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1);
    struct trial beam[BEAM] = {{.covered = search->all}};
    for (int depth = 0; depth < MOST_CLUES; depth++) {
        struct trial next[BEAM];
        for (int i = 0; i < BEAM; i++)
            next[i] = (struct trial){.worth = -INFINITY};
        for (int i = 0; i < BEAM && beam[i].covered.failures; i++)
            extend(search, beam[i], next);
        memcpy(beam, next, sizeof beam);
    }
    polish(search, &search->best);
    polish(search, &search->best_exact);
}

static struct rule rule_of(const struct search *search, const struct trial *trial)
{
    struct rule rule = {.count = trial->count};
    memcpy(rule.clues, trial->clues, sizeof rule.clues);
    uint64_t *set = set_meeting(search->evidence, search->open, rule.clues, rule.count);
    for (int i = 0; i < search->op_count; i++) {
        const struct counts op = count_op(search->evidence, search->ops[i], set, set);
        rule.ops[op.op] = op.failures && share_of(op) >= trial->least_share;
    }
    free(set);
    return rule;
}

/* Leaves in `set` only the failures that the rule covers, or only the others. */
static void keep_failures(const struct evidence *evidence, const struct rule *rule, bool covered,
                          uint64_t *set)
{
    uint64_t *met = set_meeting(evidence, set, rule->clues, rule->count);
    for (int op = 0; op < evidence->op_count; op++)
        for (int word = evidence->ops[op].failures; word < evidence->ops[op].passes; word++) {
            const uint64_t bits = rule->ops[op] ? met[word] : 0;
            set[word] &= covered ? bits : ~bits;
        }
    free(met);
}

/* Whether a few exact rules say better what a vague one does, as when two faults share a type. If
 * so it gives the first of them. */
static bool split(const struct search *whole, struct rule *rule)
{
    const struct evidence *evidence = whole->evidence;
    const struct counts vague = whole->best.covered;
    uint64_t *open = set_new(evidence, whole->open);
    keep_failures(evidence, rule, true, open);
    struct rule first = {0};
    struct search search;
    double cost = 0;
    int left = vague.failures;
    for (int part = 0; part < MOST_PARTS && left > vague.failures / PARTS_MAY_MISS_ONE_IN; part++) {
        run_search(&search, evidence, open);
        const struct trial *exact = &search.best_exact;
        if (exact->covered.failures * (MOST_PARTS - part + 1) < left)
            break;
        const struct rule found = rule_of(&search, exact);
        first = part ? first : found;
        keep_failures(evidence, &found, false, open);
        left -= exact->covered.failures;
        cost += exact->cost;
    }
    free(open);
    const bool better =
        left <= vague.failures / PARTS_MAY_MISS_ONE_IN &&
        cost + doubt(left, vague.passes) < whole->best.cost + doubt(vague.failures, vague.passes);
    if (better)
        *rule = whole->best_exact.covered.failures ? rule_of(whole, &whole->best_exact) : first;
    return better;
}

/* Of kinds, or else of the cases in them. */
static struct counts count_rule(const struct search *search, const struct rule *rule, bool cases)
{
    const struct evidence *evidence = search->evidence;
    struct counts sum = {0};
    uint64_t *set = set_meeting(evidence, search->open, rule->clues, rule->count);
    for (int bit = 0; bit < evidence->word_count * WORD_BITS; bit++)
        if (set_has(set, bit) && rule->ops[trait_at(evidence, bit, TRAIT_OP)])
            *(is_pass(evidence, bit) ? &sum.passes : &sum.failures) +=
                cases ? (int)evidence->kinds[bit]->count : 1;
    free(set);
    return sum;
}

/* A clue may have won its place by standing for a list of operators, so it must also earn part of
 * its cost among the rule's own. That of a vague rule must hold up when cases are counted, since a
 * kind with many has more chances to fail; and "only" would mislead if it made little difference.
 */
static bool is_needed(const struct search *search, const struct rule *rule,
                      const struct rule *without, double cost)
{
    const struct counts kinds = count_rule(search, rule, false);
    if (saving(kinds, count_rule(search, without, false)) < cost / 2)
        return false;
    const struct counts in = count_rule(search, rule, true),
                        all = count_rule(search, without, true),
                        out = {0, all.failures - in.failures, all.passes - in.passes};
    return !kinds.passes || (saving(in, all) >= cost + MARGIN_OVER_CHANCE &&
                             share_of(in) >= LEAST_CONTRAST * share_of(out));
}

static void prune(const struct search *search, struct rule *rule)
{
    for (int i = 0; i < rule->count; i++) {
        struct rule shorter = *rule;
        shorter.clues[i] = shorter.clues[--shorter.count];
        if (!is_needed(search, rule, &shorter, rule->clues[i]->cost)) {
            *rule = shorter;
            i = -1;
        }
    }
}

/* Such an exact rule is more likely a fault of its own than the part of a vague one in which it
 * always shows, which tends to be the large cases. */
static bool is_plain(const struct trial *trial)
{
    for (int i = 0; i < trial->count; i++)
        if (trial->clues[i]->condition->oddness >= 1)
            return false;
    return trial->count;
}

bool find_rule(const struct evidence *evidence, const uint64_t *open, struct rule *rule)
{
    struct search search;
    run_search(&search, evidence, open);
    if (!search.best.covered.failures)
        return false;
    *rule = rule_of(&search, &search.best);
    if (search.best.covered.passes && is_plain(&search.best_exact) &&
        2 * search.best_exact.worth >= search.best.worth)
        *rule = rule_of(&search, &search.best_exact);
    else if (search.best.covered.passes)
        split(&search, rule);
    prune(&search, rule);
    return true;
}

static const struct clue *best_common_clue(const struct search *search, const struct rule *rule)
{
    const struct evidence *evidence = search->evidence;
    uint64_t *set = set_meeting(evidence, search->open, rule->clues, rule->count);
    const struct counts all = count_rule(search, rule, false);
    const struct clue *best = NULL, *end = evidence->clues + evidence->clue_count;
    double most = 0;
    for (const struct clue *clue = evidence->clues; clue < end; clue++) {
        struct counts part = {0};
        for (int i = 0; i < search->op_count; i++) {
            const struct counts op = count_op(evidence, search->ops[i], set, clue->set);
            part.failures += op.failures;
            part.passes += op.passes;
        }
        if (part.failures == all.failures && saving(part, all) - clue->cost > most) {
            most = saving(part, all) - clue->cost;
            best = clue;
        }
    }
    free(set);
    return best;
}

struct rule common_rule(const struct evidence *evidence, const uint64_t *open)
{
    struct search search;
    struct rule rule = {0};
    begin(&search, evidence, open);
    for (int i = 0; i < search.op_count; i++)
        rule.ops[search.ops[i]] = true;
    for (const struct clue *clue = NULL;
         rule.count < MOST_CLUES && (clue = best_common_clue(&search, &rule));)
        rule.clues[rule.count++] = clue;
    prune(&search, &rule);
    return rule;
}
