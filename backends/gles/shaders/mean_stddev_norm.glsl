/* The method that docs/judging.md bounds: pass 0 finds a centre near the mean, pass 1 sums the
 * distances from it and their squares, and pass 2 writes y.
 *
 * The `top` is the size of the row's largest element, and floats are counted in units of its power
 * of two. Nothing overflows then, and what an ES float may flush is too small to matter. */
#include "backends/gles/shaders/common/ieee.glsl"

#define EPSILON arguments.x
#define ROW_LENGTH float(arguments.y)

/* ES 3.1 lets a compiler regroup sums, and has no `precise`. Only the host knows that z is 0. */
float fence(float value)
{
    return uintBitsToFloat(floatBitsToUint(value) ^ arguments.z);
}

/* 0 where it would be subnormal. */
float power_of_two(int power)
{
    return uintBitsToFloat(uint(max(power + 127, 0)) << 23);
}

int unit_of(uint top)
{
    return stored_parts(top).exponent + 23;
}

float in_units(uint f, uint top)
{
    Parts parts = stored_parts(f);
    float size = float(parts.digits) * power_of_two(parts.exponent - unit_of(top));
    return f >= SIGN ? -size : size;
}

/* `known` is the top and the centre. */
float from_centre(uint f, uvec2 known)
{
    return fence(in_units(f, known.x) - uintBitsToFloat(known.y));
}

/* Epsilon may be far too large for these units. The deviation is then found over 2^this. */
int excess_of_epsilon(uint top)
{
    return max((normal_parts(EPSILON).exponent + 23) / 2 - unit_of(top), 0);
}

#if PASS == 0

/* A pair is the top so far, and in its units the sum of distances from the first element. That
 * makes the centre of a constant row exact. */
const uvec2 NOTHING = uvec2(0u);

uvec2 context()
{
    return uvec2(load_float(first), 0u);
}

uvec2 term(uint f, uvec2 known)
{
    uint top = max(size_of(f), size_of(known.x));
    return uvec2(top, floatBitsToUint(fence(in_units(f, top) - in_units(known.x, top))));
}

uvec2 combine(uvec2 p, uvec2 q)
{
    uint top = max(p.x, q.x);
    float sum = uintBitsToFloat(p.y) * power_of_two(unit_of(p.x) - unit_of(top)) +
                uintBitsToFloat(q.y) * power_of_two(unit_of(q.x) - unit_of(top));
    return uvec2(top, floatBitsToUint(sum));
}

uvec2 conclude(uvec2 pair, uvec2 known)
{
    float middle = in_units(known.x, pair.x) + uintBitsToFloat(pair.y) / ROW_LENGTH;
    return uvec2(pair.x, floatBitsToUint(middle));
}

#elif PASS == 1

/* A pair is the sums of the distances and of their squares; at last, their mean and the gain. */
const uvec2 NOTHING = uvec2(0u);

uvec2 context()
{
    return load_wide(centre);
}

uvec2 term(uint f, uvec2 known)
{
    float away = from_centre(f, known);
    return floatBitsToUint(vec2(away, away * away));
}

uvec2 combine(uvec2 p, uvec2 q)
{
    return floatBitsToUint(uintBitsToFloat(p) + uintBitsToFloat(q));
}

uvec2 conclude(uvec2 pair, uvec2 known)
{
    vec2 means = uintBitsToFloat(pair) / ROW_LENGTH;
    int excess = excess_of_epsilon(known.x);
    float square = max(means.y - means.x * means.x, 0.0) * power_of_two(-2 * excess) +
                   uintBitsToFloat(scaled(EPSILON, -2 * (unit_of(known.x) + excess)));
    /* Only a constant row comes near this limit. */
    return floatBitsToUint(vec2(means.x, inversesqrt(max(square, power_of_two(-120)))));
}

#else

void apply()
{
    uvec2 known = load_wide(centre);
    vec2 mean_and_gain = uintBitsToFloat(load_wide(spread));
    float value = fence(from_centre(load_float(x), known) - mean_and_gain.x) * mean_and_gain.y;
    uint f = scaled(floatBitsToUint(value), -excess_of_epsilon(known.x));
    store_float(y, known.x >= INFINITE ? NOT_A_NUMBER : f);
}

#endif

#if PASS < 2
#include "backends/gles/shaders/engines/fold.glsl"
#endif
#include "backends/gles/shaders/engines/walk.glsl"
