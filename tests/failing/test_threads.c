/* Eight threads on the real driver. */
#include "tests/failing/crowd.h"

/* Every sum of these numbers is exact in f32. */
static bool has_right_values(const struct job *job, const float x[], const void *y)
{
    const float *reals = y;
    const uint8_t *bytes = y;
    const tw_opcode code = job->op.code;
    double sum = 0;
    int right = 0;
    for (int i = 0; i < LENGTH; i++) {
        sum += x[i];
        right += code == TW_QUANTIZE ? bytes[i] == 2 * (int)x[i] + 10
                                     : reals[i] == (code == TW_NEG ? -x[i] : x[i]);
    }
    return code == TW_REDUCE_SUM ? *reals == sum : right == LENGTH;
}

START_TEST(eight_threads_on_a_cold_context_get_right_results)
{
    const tw_context_options options = {sizeof options, .no_cache = true, .no_fallback = true};
    tw_context *context = NULL;
    assert_ok(tw_context_open(NULL, &options, &context, &error));
    crowd(context, 8, has_right_values);
}
END_TEST

SUITE("threads", eight_threads_on_a_cold_context_get_right_results)
