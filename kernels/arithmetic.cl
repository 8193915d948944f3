/* Binary arithmetic in f32, on floats and quantized types. A, B and Y are the types. One of DIV,
 * MOD, POW, HYPOT and ATAN2 names the operator; the CHEAP ones share a build, and an argument says
 * which. */
#include "kernels/common/power.cl"
#include "kernels/common/remainder.cl"
#include "kernels/common/steps.cl"

#if A_QUANTIZED
#define OF_A(X) X(a_scale, f32) X(a_zero, f32)
#define REAL_A REAL_OF(A, a, a_scale, a_zero)
#else
#define OF_A(X)
#define REAL_A a
#endif
#if B_QUANTIZED
#define OF_B(X) X(b_scale, f32) X(b_zero, f32)
#define REAL_B REAL_OF(B, b, b_scale, b_zero)
#else
#define OF_B(X)
#define REAL_B CONVERT(float, b)
#endif
#if Y_QUANTIZED
#define OF_Y(X) X(y_scale, f32) X(y_zero, f32)
#else
#define OF_Y(X)
#endif

#define INPUTS(X) X(a, A) X(b, B)
#define PARAMETERS(X) OF_A(X) OF_B(X) OF_Y(X)
#define OUTPUTS(X) X(y, Y)
#if CHEAP
#define SCALARS(X) X(operation, int)
#elif MOD
#define SCALARS(X) X(floored, int)
#endif
#include "kernels/engines/elementwise.cl"

#if CHEAP

/* In the order of the operator list. */
enum { ADD, SUB, MUL, SQUARED_DIFFERENCE, P_RELU, MINIMUM, MAXIMUM };

INLINE floats compute(floats a, floats b, int operation)
{
#if B_QUANTIZED /* so none is NaN; extremum.cl has the other types */
    if (operation >= MINIMUM)
        return operation == MAXIMUM ? GREATER(a, b) : LESSER(a, b);
#endif
    if (operation <= SUB)
        return operation == ADD ? a + b : a - b;
    if (operation == MUL)
        return a * b;
    if (operation == SQUARED_DIFFERENCE)
        return (a - b) * (a - b);
    return a < 0 ? a * b : a;
}

#elif MOD

INLINE floats floored_remainder(floats rest, floats b)
{
    return rest != 0 && (AS(int, rest) ^ AS(int, b)) < 0 ? rest + b : copysign(rest, b);
}

#endif

APPLY
{
    const floats p = REAL_A, q = REAL_B;
#if CHEAP
    const floats result = compute(p, q, operation);
#elif DIV
    const floats result = p / q;
#elif MOD
    const floats rest = truncated_remainder(p, q);
    const floats result = floored ? floored_remainder(rest, q) : rest;
#elif POW && WHOLE_EXPONENT
    /* As a float, a large odd exponent would be even. */
    const uints sign = AS(uint, p) & CONVERT(uint, b) << 31;
    const floats result = AS(float, AS(uint, power(fabs(p), q)) | sign);
#elif POW
    const floats result = power(p, q);
#elif HYPOT
    const floats result = hypot(p, q);
#else
    const floats result = atan2(p, q);
#endif

#if CHEAP && MODEST /* finite operands give these no NaN */
    *y = NARROW(Y, nearest_step(result, y_scale, y_zero, LEAST(Y), MOST(Y)));
#elif Y_QUANTIZED
    const floats number = result == result ? result : (floats)0;
    *y = NARROW(Y, nearest_step(number, y_scale, y_zero, LEAST(Y), MOST(Y)));
#else
    *y = result;
#endif
}

/* lint: 16 -DA=s8 -DB=s8 -DY=s8 -DA_QUANTIZED=1 -DB_QUANTIZED=1 -DY_QUANTIZED=1 -DCHEAP=1 */
/* lint: 8 -DA=f16 -DB=f16 -DY=f16 -DMOD=1 */
/* lint: 2 -DA=f32 -DB=s64 -DY=f32 -DPOW=1 -DWHOLE_EXPONENT=1 */
