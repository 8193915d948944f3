/* The unary operators and the activations, on floats and on quantized types. */
#include "kernels/common/steps.cl"
#include "kernels/unary/evaluate.cl"

#define INPUTS(X) X(x, T)
#define OUTPUTS(X) X(y, T)
#define SCALARS(X) X(function, int) X(a, float) X(b, float)
#if QUANTIZED
#define PARAMETERS(X) X(x_scale, f32) X(x_zero, f32) X(y_scale, f32) X(y_zero, f32)
#endif
#include "kernels/engines/elementwise.cl"

APPLY
{
#if QUANTIZED
    const floats result = EVALUATE_QUANTIZED(x), number = result == result ? result : (floats)0;
    *y = NARROW(T, nearest_step(number, y_scale, y_zero, LEAST(T), MOST(T)));
#else
    *y = evaluate(function, x, a, b);
#endif
}

/* lint: 4 -DT=f32 -DQUANTIZED=0 -DFIRST_FUNCTION=0 -DLAST_FUNCTION=14 */
/* lint: 8 -DT=f16 -DQUANTIZED=0 -DFIRST_FUNCTION=24 -DLAST_FUNCTION=24 -DQUICK=1 */
/* lint: 16 -DT=s8 -DQUANTIZED=1 -DFIRST_FUNCTION=27 -DLAST_FUNCTION=32 */
