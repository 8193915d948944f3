/* Sums and products of integers, which wrap in 64 bits and again as they are stored. `sign_bit` is
 * 0 for an unsigned type. */
#define FIELDS(X) X(total, ulong)
#define SCALARS(X) \
    X(magnitudes, int) X(squares, int) X(multiplies, int) X(roots, int) X(divisor, long) \
        X(sign_bit, long)
#include "kernels/engines/reduce.cl"

typedef VECTOR(ulong) ulongs;

INLINE struct state neutral(const struct how *how)
{
    return (struct state){(ulongs)how->multiplies};
}

INLINE struct state lift(const struct how *how, inputs x, longs index)
{
    const ulong sign = how->sign_bit;
    const ulongs term = (AS(ulong, CONVERT(long, x)) ^ sign) - sign;
    const ulongs magnitude = min(term, -term);
    return (struct state){how->squares ? term * term : how->magnitudes ? magnitude : term};
}

INLINE struct state merge(const struct how *how, struct state a, struct state b)
{
    return (struct state){how->multiplies ? a.total * b.total : a.total + b.total};
}

INLINE ulongs whole_root(ulongs square)
{
    ulongs root = 0;
    _Pragma("unroll 1") for (uint bit = 0x80000000; bit; bit >>= 1)
    {
        const ulongs more = root + bit;
        root = more * more <= square ? more : root;
    }
    return root;
}

INLINE outputs finish(const struct how *how, struct state state)
{
    const ulongs result = how->roots     ? whole_root(state.total)
                          : how->divisor ? AS(ulong, AS(long, state.total) / how->divisor)
                                         : state.total;
    return DECODE(TO, CONVERT(BITS(TO), result));
}

/* lint: 8 -DT=u8 -DTO=u8 -DQUANTIZED=0 -DSTRIP=1 */
/* lint: 2 -DT=s64 -DTO=s64 -DQUANTIZED=0 -DSTRIP=1 */
