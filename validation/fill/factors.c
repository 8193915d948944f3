/* The inputs of a sum of products, for which `exact` and `sparse` must hold of the products. */
#include "validation/fill/draw.h"

/* No product is 0 and no partial sum is rounded, so one that is dropped shows. The usual sum is a
 * few times what the type holds exactly: y still shows a term, and summing in that type is wrong.
 */
static uint64_t exact_factor(int input, int64_t terms, struct spot *spot)
{
    ref_type type = spot->type;
    const double held = ldexp(1, ref_fraction_bits(type)), count = fmax(1, (double)terms);
    const double most = fmin(held, fmin(0x1p23 / count, 4 * held / sqrt(count)));
    const double sign = roll_sign(&spot->own);
    if (input == 1)
        return ref_encode(type, sign);
    return ref_encode(type, sign * (double)(1 + roll_below(&spot->own, (int64_t)fmax(most, 1))));
}

uint64_t draw_factor(enum fill fill, int input, int64_t terms, struct spot *spot)
{
    ref_type type = spot->type;
    if (fill == FILL_EXACT && type->is_float)
        return exact_factor(input, terms, spot);
    /* Each of the first factor's few elements meets one that is not 0. */
    if (fill == FILL_SPARSE && input > 0)
        spot->column = 0;
    const uint64_t bits = draw(fill, spot);
    /* A bias of the products' own size, where any s32 would saturate y. */
    if (type->storage == TW_S32 && fill != FILL_WIDE && fill != FILL_EDGES)
        return ref_encode(type, (double)(ref_integer(type, bits) % (1 << 15)));
    return bits;
}
