/* The relation is an argument: the branch costs nothing, and six builds become one. */
#define INPUTS(X) X(a, T) X(b, T)
#define OUTPUTS(X) X(y, u8)
#define SCALARS(X) X(relation, int) X(truth, int)
#if QUANTIZED
#define PARAMETERS(X) X(a_scale, f32) X(a_zero, f32) X(b_scale, f32) X(b_zero, f32)
#endif
#include "kernels/engines/elementwise.cl"

/* In the order of the operator list. */
enum { EQUAL, NOT_EQUAL, ABOVE, NOT_BELOW, BELOW, NOT_ABOVE };

#define HOLDS(condition) AS(uchar, CONVERT(char, MASK(condition)))
#define COMPARE(a, b) \
    ((uchar)truth & (relation == EQUAL       ? HOLDS(a == b) \
                     : relation == NOT_EQUAL ? HOLDS(a != b) \
                     : relation == ABOVE     ? HOLDS(a > b) \
                     : relation == NOT_BELOW ? HOLDS(a >= b) \
                     : relation == BELOW     ? HOLDS(a < b) \
                                             : HOLDS(a <= b)))

APPLY
{
#if QUANTIZED
    const floats a_real = (CONVERT(float, a) - a_zero) * a_scale;
    const floats b_real = (CONVERT(float, b) - b_zero) * b_scale;
    *y = COMPARE(a_real, b_real);
#else
    *y = COMPARE(a, b);
#endif
}
