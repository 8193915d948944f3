/* For a family of the row engine whose T may be QUANTIZED, with one scale for x and one for y. The
 * family computes in steps of x, which are exact, and allows for their size itself. */
#include "kernels/common/quantized.cl"

#define CODING_SCALARS(X) X(x_zero, float) X(y_scale, float) X(y_zero, float)

struct coding {
    float x_zero, y_scale, y_zero;
};

#if QUANTIZED
#define STEPS_OF(coding, x) difference(CONVERT(int, x), (coding).x_zero)
#define CODED(coding, y) QUANTIZE(T, y, (coding).y_scale, (coding).y_zero)
#else
#define STEPS_OF(coding, x) (x)
#define CODED(coding, y) (y)
#endif
