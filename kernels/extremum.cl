/* min and max of COUNT inputs of the type T, in one pass. */
#include "kernels/common/wide.cl"

#define FIRST_1(X) X(x0, T)
#define FIRST_2(X) FIRST_1(X) X(x1, T)
#define FIRST_3(X) FIRST_2(X) X(x2, T)
#define FIRST_4(X) FIRST_3(X) X(x3, T)
#define FIRST_5(X) FIRST_4(X) X(x4, T)
#define FIRST_6(X) FIRST_5(X) X(x5, T)
#define FIRST_7(X) FIRST_6(X) X(x6, T)
#define FIRST_8(X) FIRST_7(X) X(x7, T)
#define FIRST_OF(count, X) FIRST_NAMED(count, X)
#define FIRST_NAMED(count, X) FIRST_##count(X)

#define INPUTS(X) FIRST_OF(COUNT, X)
#define OUTPUTS(X) X(y, T)
#define SCALARS(X) X(greatest, int)
#include "kernels/engines/elementwise.cl"

#if FLOATS
/* fmin and fmax would drop a NaN. */
#define TAKE_LESSER(x, type) best = x < best || x != x ? x : best;
#define TAKE_GREATER(x, type) best = x > best || x != x ? x : best;
#define RESULT best
#else
#define TAKE_LESSER(x, type) best = min(best, WIDEN(T, x));
#define TAKE_GREATER(x, type) best = max(best, WIDEN(T, x));
#define RESULT NARROW(T, best)
#endif

APPLY
{
    VALUES(WIDE(T)) best = WIDEN(T, x0);
    if (greatest) {
        INPUTS(TAKE_GREATER)
    } else {
        INPUTS(TAKE_LESSER)
    }
    *y = RESULT;
}

/* lint: 16 -DT=s8 -DCOUNT=8 -DFLOATS=0 */
/* lint: 8 -DT=f16 -DCOUNT=2 -DFLOATS=1 */
