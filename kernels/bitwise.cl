/* T is an integer type as wide as the elements. Each scalar is 0 or all ones: the bit of y where
 * both inputs have a 1, and where one has. */
#define INPUTS(X) X(a, T) X(b, T)
#define OUTPUTS(X) X(y, T)
#define SCALARS(X) X(if_both, int) X(if_one, int)
#include "kernels/engines/elementwise.cl"

#define AS_RAW(values) GLUE(as_, RAW(T))(values)

APPLY
{
    const RAW(T) p = AS_RAW(a), q = AS_RAW(b);
    const RAW(T) bits = (p & q & (RAW(T))if_both) | ((p ^ q) & (RAW(T))if_one);
    *y = AS(VALUE(T), bits);
}

/* lint: 16 -DT=u8 */
/* lint: 2 -DT=s64 */
