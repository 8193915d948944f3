/* The operator is an argument, so that five builds become one. */
#include "kernels/common/integer.cl"

#define INPUTS(X) X(a, T) X(b, T)
#define OUTPUTS(X) X(y, T)
#define SCALARS(X) X(operation, int) X(saturate, int)
#include "kernels/engines/elementwise.cl"

/* In the order of the operator list. */
enum { ADD, SUB, MUL, SQUARED_DIFFERENCE, P_RELU };

INLINE wides compute(wides a, wides b, int operation, int saturate)
{
    if (operation <= SUB)
        return operation == ADD ? plus(a, b, saturate) : minus(a, b, saturate);
    if (operation == MUL)
        return times(a, b, saturate);
    if (operation == SQUARED_DIFFERENCE) {
        /* Where the distance saturates, so would its square. */
        const wides distance = minus(max(a, b), min(a, b), saturate);
        return times(distance, distance, saturate);
    }
    return a < 0 ? times(a, b, saturate) : a;
}

APPLY
{
    *y = NARROW(T, compute(WIDEN(T, a), WIDEN(T, b), operation, saturate));
}

/* lint: 16 -DT=s8 */
/* lint: 4 -DT=u32 */
/* lint: 2 -DT=s64 */
