/* Each parser, on the same few thousand damaged inputs every time. */
#include <stdlib.h>

#include "tests/fuzz/fuzz.h"
#include "tests/harness.h"
#include "tests/mutate_bytes.h"

static void fuzz(const struct target *target, int runs)
{
    static char input[MOST_INPUT_BYTES];
    struct seeds seeds = {0};
    int accepted = 0;
    ck_assert_ptr_nonnull(freopen("/dev/null", "w", stdout));
    target->sow(&seeds);
    for (int run = 0; run < runs; run++) {
        const uint64_t bits = random_at(0, (uint64_t)run);
        const struct bytes seed = seeds.at[random_at(bits, 0) % seeds.count];
        size_t count = seed.count;
        memcpy(input, seed.at, count);
        for (uint64_t edits = bits % 3; edits; edits--)
            count = mutate_words(input, count, &seeds, random_at(bits, edits));
        if (bits % 3 == 0)
            count = mutate_bytes(input, count, bits >> 2);
        accepted += target_run(target, input, count);
    }
    seeds_free(&seeds);
    /* Inputs that all fail at the door would test nothing behind it. */
    ck_assert_msg(accepted > runs / 100 && accepted < runs, "%d of %d were accepted", accepted,
                  runs);
}

#define FUZZ(name, target, runs) \
    START_TEST(name)             \
    {                            \
        fuzz(&(target), runs);   \
    }                            \
    END_TEST

FUZZ(a_damaged_case_line_is_refused_or_reads_back, fuzz_case_line, 20000)
FUZZ(a_damaged_expression_is_refused_or_has_one_value, fuzz_expression, 20000)
FUZZ(a_damaged_dataset_is_refused_or_gives_lines_that_read_back, fuzz_dataset, 3000)
FUZZ(a_damaged_baseline_is_refused_or_only_excuses, fuzz_baseline, 1500)
FUZZ(a_damaged_array_is_refused_or_reads_back, fuzz_npy, 5000)
FUZZ(a_damaged_report_is_refused_or_merges_into_a_sound_one, fuzz_report, 600)
FUZZ(a_damaged_binary_never_reaches_the_driver, fuzz_cache, 500)
FUZZ(a_damaged_tuning_file_is_refused_or_takes_an_entry, fuzz_tuning, 1000)

SUITE("fuzz", a_damaged_case_line_is_refused_or_reads_back,
      a_damaged_expression_is_refused_or_has_one_value,
      a_damaged_dataset_is_refused_or_gives_lines_that_read_back,
      a_damaged_baseline_is_refused_or_only_excuses, a_damaged_array_is_refused_or_reads_back,
      a_damaged_report_is_refused_or_merges_into_a_sound_one,
      a_damaged_binary_never_reaches_the_driver, a_damaged_tuning_file_is_refused_or_takes_an_entry)
