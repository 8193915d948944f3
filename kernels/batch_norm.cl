/* Batch normalization by given moments. layer_norm.cl has the training mode. */
#define INPUTS(X) X(x, T)
#define PARAMETERS(X) X(scale, SCALE) X(bias, BIAS) X(mean, MEAN) X(variance, SPREAD)
#define OUTPUTS(X) X(y, T)
#define SCALARS(X) X(epsilon, float)
#include "kernels/engines/elementwise.cl"

/* Folding the mean into the bias would save an operation, and cancel where the mean is large. */
APPLY
{
    *y = (x - mean) * rsqrt(variance + epsilon) * scale + bias;
}

/* lint: 8 -DT=f16 -DSCALE=f16 -DBIAS=f32 -DMEAN=bf16 -DSPREAD=f32 */
