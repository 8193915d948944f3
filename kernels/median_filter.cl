/* With each row sorted, the median of nine is that of three: the lightest of the rows' darkest, the
 * median of their medians, and the darkest of their lightest. */
#define TO u8
#define OUTPUTS 1
#define KEPT 3
#define SCALARS(X)
#include "kernels/engines/neighbourhood.cl"

enum { DARKEST, MEDIAN, LIGHTEST };

INLINE pixels darkest(pixels a, pixels b, pixels c)
{
    return darker(darker(a, b), c);
}

INLINE pixels lightest(pixels a, pixels b, pixels c)
{
    return lighter(lighter(a, b), c);
}

INLINE pixels median(pixels a, pixels b, pixels c)
{
    return lighter(darker(a, b), darker(lighter(a, b), c));
}

ACROSS
{
    kept[DARKEST] = darkest(left, middle, right);
    kept[LIGHTEST] = lightest(left, middle, right);
#if ALIGNED
    /* A GPU chooses among three, or adds three, in one instruction. */
    kept[MEDIAN] = left + middle + right - kept[DARKEST] - kept[LIGHTEST];
#else
    kept[MEDIAN] = median(left, middle, right);
#endif
}

DOWN
{
    results[0] = median(lightest(above[DARKEST], level[DARKEST], below[DARKEST]),
                        median(above[MEDIAN], level[MEDIAN], below[MEDIAN]),
                        darkest(above[LIGHTEST], level[LIGHTEST], below[LIGHTEST]));
}

/* lint: 16 -DBAND=4 */
