/* Planted faults are found again, in the fewest groups and words. */
#include "tests/causes/planted.h"
#include "validation/support/problem.h"
#include "validation/support/random.h"

#define F16 "only f16"
#define TAIL "only when the width is not a multiple of 8"
#define IN_PLACE "only in place"
#define EDGES "only with fill=edges"
#define COMPARISONS "@(*equal|less|greater)"

static void assert_groups(const json_t *causes, size_t count)
{
    ck_assert_msg(json_array_size(causes) == count, "%s", shown(causes));
}

static const json_t *assert_found(const json_t *causes, struct fault fault, bool exact)
{
    const json_t *cause = cause_of(causes, &fault);
    ck_assert_msg(cause && exact == !integer_field(cause, "passing"), "%s, %s: %s", fault.only[0],
                  fault.only[1], shown(causes));
    return cause;
}

static void assert_both_found(struct fault a, struct fault b)
{
    const json_t *causes = CAUSES_WITH(a, b);
    assert_found(causes, a, true);
    assert_found(causes, b, true);
    assert_groups(causes, 2);
}

START_TEST(one_fault_is_one_cause_in_its_own_words)
{
    static const struct fault faults[] = {
        {.only = {F16, TAIL}},
        {.only = {F16, TAIL}, .ops = COMPARISONS},
        {.only = {IN_PLACE}},
        {.only = {"only 16-bit floats", "only with layout=padded"}},
        {.only = {"only variant gpu", "only when the width is over 1024"}},
        {.only = {"only with layout=offset", "only u8", TAIL}},
        {.only = {"only with per-axis quantization"}},
        {.only = {"only when the rank is at least 4"}},
        {.only = {"only when the width is 7"}},
        {.only = {"only with norm=l1"}},
        {.only = {"only with phase=none"}},
        {.only = {"only when by is at least 17"}, .ops = "shift"},
        {.only = {"only when the number of elements is over 4096"}}};
    for (int i = 0; i < COUNT(faults); i++) {
        const json_t *causes = causes_with(&faults[i], 1);
        assert_found(causes, faults[i], true);
        assert_groups(causes, 1);
    }
}
END_TEST

START_TEST(what_the_dataset_never_varied_is_not_claimed)
{
    const struct fault broken = {.ops = "*minmax"}; /* whose cases are all f32 */
    const json_t *causes = CAUSES_WITH(broken);
    assert_groups(causes, 1);
    const json_t *cause = assert_found(causes, broken, true);
    ck_assert_uint_eq(json_array_size(json_object_get(cause, "ops")), 2);
    assert_contains(text_field(cause, "symptom"), " or ");
}
END_TEST

START_TEST(variant_that_was_never_reached_is_not_cleared)
{
    const json_t *causes = CAUSES_WITH({.only = {"only variant cpu", F16}});
    assert_groups(causes, 1);
    assert_contains(shown(causes), "[\"only variant cpu (and perhaps gpu)\", \"only f16\"]");
    causes = CAUSES_WITH({.only = {"only variant portable", F16}});
    assert_contains(shown(causes), "[\"only f16\"]");
}
END_TEST

START_TEST(two_faults_with_one_symptom_are_two_causes)
{
    const struct fault tails = {.only = {F16, TAIL}};
    assert_both_found(tails, (struct fault){.only = {IN_PLACE}});
    assert_both_found(tails, (struct fault){.only = {F16, IN_PLACE}});
    assert_both_found(tails, (struct fault){.ops = "mean_stddev_norm"});
    assert_both_found((struct fault){{F16, TAIL}, .ops = "shift"},
                      (struct fault){{IN_PLACE}, .ops = "shift"});
    assert_both_found((struct fault){{F16, TAIL}, .ops = COMPARISONS},
                      (struct fault){{IN_PLACE}, .ops = "shift"});
}
END_TEST

START_TEST(exact_fault_stays_apart_from_a_vague_one_of_its_type)
{
    const struct fault tails = {.only = {F16, TAIL}};
    assert_found(CAUSES_WITH(tails, {{F16, EDGES}, .one_in = 2}), tails, true);
    assert_found(CAUSES_WITH(tails, {{F16}, .one_in = 30}), tails, true);
}
END_TEST

/* Dense rows are merged into one, so their tail is that of the whole tensor. */
START_TEST(fault_that_no_rule_quite_fits_is_not_cut_into_pieces)
{
    const json_t *causes = CAUSES_WITH(
        {.only = {F16, "only when the number of elements is not a multiple of 8"}},
        {{F16, TAIL}, .ops = "@(shift|mean*)"}, {.only = {F16, TAIL, "only with layout=padded"}},
        {.only = {F16, TAIL, "only with layout=strided"}});
    assert_found(causes, (struct fault){.only = {F16, TAIL}}, false);
    assert_groups(causes, 1);
}
END_TEST

START_TEST(fault_that_also_crashes_is_two_causes)
{
    const json_t *causes =
        CAUSES_WITH({{F16, TAIL}, .one_in = 3, .status = STATUS_CRASH}, {.only = {F16, TAIL}});
    assert_groups(causes, 2);
    ck_assert(json_equal(json_object_get(json_array_get(causes, 0), "only"),
                         json_object_get(json_array_get(causes, 1), "only")));
}
END_TEST

START_TEST(fault_that_shows_now_and_then_is_one_cause_with_passes)
{
    static const struct fault faults[] = {
        {{F16}, .one_in = 10}, {{EDGES, "only f32"}, .one_in = 2}, {.one_in = 10}};
    for (int i = 0; i < COUNT(faults); i++) {
        const json_t *causes = causes_with(&faults[i], 1);
        assert_found(causes, faults[i], false);
        assert_groups(causes, 1);
    }
}
END_TEST

START_TEST(what_a_handful_share_by_chance_is_not_claimed)
{
    for (int one_in = 400; one_in < 8000; one_in += one_in / 2) {
        const struct fault chance = {.one_in = one_in};
        const json_t *causes = CAUSES_WITH(chance);
        ck_assert_msg(!json_array_size(causes) ||
                          (json_array_size(causes) == 1 && cause_of(causes, &chance)),
                      "one in %d: %s", one_in, shown(causes));
    }
}
END_TEST

/* The words may differ from those planted where the suite cannot tell them apart. */
START_TEST(random_pairs_of_faults_are_explained_fully_by_two_causes)
{
    enum { PAIRS = 10, PARTS = 3 };
    static const char *const parts[PARTS][6] = {
        {F16, "only f32", "only u8", "only s64", "only qu8", "only 16-bit floats"},
        {IN_PLACE, EDGES, "only with a window", "only with layout=padded",
         "only with layout=offset", "only with a layout other than dense"},
        {TAIL, "only when the width is over 64", "only when the width is a multiple of 4",
         "only when the rank is at least 3", "only variant gpu",
         "only when the number of elements is over 1024"}};
    for (uint64_t seed = 0; seed < PAIRS; seed++) {
        struct fault faults[2] = {{.ops = NULL}};
        for (int i = 0; i < 4; i++)
            faults[i / 2].only[i % 2] = parts[(random_at(seed, i / 2) + i % 2) % PARTS]
                                             [random_at(seed, 2 + i) % COUNT(*parts)];
        const json_t *causes = causes_with(faults, 2);
        bool exact = json_array_size(causes) <= 2;
        for (size_t i = 0; i < json_array_size(causes); i++)
            exact &= !integer_field(json_array_get(causes, i), "passing");
        ck_assert_msg(exact, "%s, %s; %s, %s: %s", faults[0].only[0], faults[0].only[1],
                      faults[1].only[0], faults[1].only[1], shown(causes));
    }
}
END_TEST

SUITE("causes", one_fault_is_one_cause_in_its_own_words,
      what_the_dataset_never_varied_is_not_claimed, variant_that_was_never_reached_is_not_cleared,
      two_faults_with_one_symptom_are_two_causes,
      exact_fault_stays_apart_from_a_vague_one_of_its_type,
      fault_that_no_rule_quite_fits_is_not_cut_into_pieces, fault_that_also_crashes_is_two_causes,
      fault_that_shows_now_and_then_is_one_cause_with_passes,
      what_a_handful_share_by_chance_is_not_claimed,
      random_pairs_of_faults_are_explained_fully_by_two_causes)
