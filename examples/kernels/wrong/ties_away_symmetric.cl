// ../right/quantize_reciprocal.cl, with round in place of rint.
#undef rint
#define rint round
#include "../right/quantize_reciprocal.cl"
