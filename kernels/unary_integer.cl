/* abs, neg, sign, relu and clip of integers are all one formula: x is kept from `least` to `most`,
 * and then negated unless it is above `negated`. A GPU has no time for both steps at each byte, so
 * its program leaves out one that would change nothing. */
#define INPUTS(X) X(x, T)
#define OUTPUTS(X) X(y, T)
#define SCALARS(X) X(least, long) X(most, long) X(negated, long)
#include "kernels/engines/elementwise.cl"

#define EACH(limit) (VALUES(T))(VALUE(T))(limit)

APPLY
{
#if CLAMPS
    x = min(max(x, EACH(least)), EACH(most));
#endif
#if NEGATES
    /* As bits, since only unsigned arithmetic is sure to wrap. */
    x = x > EACH(negated) ? x : DECODE(T, -ENCODE(T, x));
#endif
    *y = x;
}

/* lint: 16 -DT=s8 -DCLAMPS=1 -DNEGATES=1 */
/* lint: 2 -DT=s64 -DCLAMPS=0 -DNEGATES=1 */
