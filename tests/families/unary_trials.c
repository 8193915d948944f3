#include "tests/families/unary_trials.h"

static const char *const inputs[] = {
    "shape=2x400 fill=uniform seed=1",
    "shape=2x400 fill=wide seed=2",
    "shape=2x400 fill=edges seed=3",
    "x.values=-1e4,-104,-100,-90,-89,-88,-45,-20,-13,-10,-5,5,11,20,45,88,89,90,1e4",
};

void assert_agrees_with(const char *op, wide_function *definition)
{
    MPFR_DECL_INIT(x, WIDE_BITS);
    MPFR_DECL_INIT(y, WIDE_BITS);
    for (int input = 0; input < COUNT(inputs); input++) {
        const ref_call *call = call_of(case_from("%s %s", op, inputs[input]));
        for (int64_t i = 0; i < ref_count(&call->in[0]); i++) {
            mpfr_set_d(x, number_at(&call->in[0], i), MPFR_RNDN);
            definition(y, x, MPFR_RNDN);
            const double ours = number_at(&call->out[0].tensor, i);
            const double theirs = mpfr_get_flt(y, MPFR_RNDN);
            /* Half of an odd subnormal is a tie in double, which drops the terms that break it. */
            if (!(ours == theirs || fabs(ours - theirs) == 0x1p-149 ||
                  (isnan(ours) && isnan(theirs))))
                ck_abort_msg("%s: %a gives %a, and MPFR %a", latest_line,
                             number_at(&call->in[0], i), ours, theirs);
        }
    }
    mpfr_free_cache();
}

static float (*on_trial)(float x);

static void apply(void)
{
    for (int64_t i = 0; i < fake_count(1); i++)
        fake_put(1, i, on_trial((float)fake_get(0, i)));
}

static bool passes(const char *op, bool standard)
{
    fake.standard = standard;
    for (int input = 0; input < COUNT(inputs); input++) {
        const struct outcome *outcome = trial_of(case_from("%s %s", op, inputs[input]));
        if (outcome->status != STATUS_PASS) {
            assert_contains(outcome->text, " wrong");
            return false;
        }
    }
    return true;
}

void assert_verdict(enum verdict verdict, const char *op, float (*function)(float x))
{
    on_trial = function;
    fake.kernel = apply;
    ck_assert_msg(passes(op, false) == (verdict == PASSES_BOTH), "at strict: %s", latest_line);
    ck_assert_msg(passes(op, true) == (verdict != FAILS_BOTH), "at standard: %s", latest_line);
}
