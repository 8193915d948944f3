#include <math.h>

double softplus(double x, double beta)
{
    return (fmax(beta * x, 0) + log1p(exp(-fabs(beta * x)))) / beta;
}
