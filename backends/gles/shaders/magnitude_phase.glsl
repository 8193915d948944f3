#include "backends/gles/shaders/common/access.glsl"

uvec2 product(uint p, uint q)
{
    uint high, low;
    umulExtended(p, q, high, low);
    return uvec2(low, high);
}

uvec2 wide_sum(uvec2 p, uvec2 q)
{
    return p + q + uvec2(0u, uint(p.x + q.x < p.x));
}

/* The nearest integer to the root of s is the r with r^2 - r < s <= r^2 + r. One exact test finds
 * it from an estimate that is within a half, rounded down. */
uint euclidean(uvec2 sides)
{
    uvec2 square = wide_sum(product(sides.x, sides.x), product(sides.y, sides.y));
    uint root = uint(length(vec2(sides)));
    if (gx.bytes == 4u && root > 65535u) {
        /* This estimate may be thousands off. Newton's step needs only the excess over 2^14. */
        uvec2 excess = wide_sum(square, ~product(root, root));
        float coarse = float(int((excess.y << 18) | (excess.x >> 14)));
        root += uint(int(floor(coarse * 8192.0 / float(root))));
    }
    return root + uint(wide_less(product(root, root + 1u), square));
}

/* In eighths of a turn, for |t| up to tan(22.5 degrees), where the series is 1.2e-7 radians off. ES
 * promises too little of its own atan. */
float arctangent(float t)
{
    float sum = 0.0;
    for (int power = 13; power > 0; power -= 2)
        sum = 1.0 / float(power) - sum * t * t;
    return sum * t * 1.27323954;
}

/* The angle is measured from the nearest axis or diagonal, so it is exact on them. */
uint phase_of(ivec2 gradient, uvec2 sides, bool in_degrees)
{
    float small = float(min(sides.x, sides.y)), large = max(float(max(sides.x, sides.y)), 1.0);
    bool diagonal = small > 0.41421356 * large;
    float eighths = float(diagonal) + arctangent((diagonal ? small - large : small) /
                                                 (diagonal ? small + large : large));
    eighths = sides.y > sides.x ? 2.0 - eighths : eighths;
    eighths = gradient.x < 0 ? 4.0 - eighths : eighths;
    eighths = gradient.y < 0 ? (in_degrees ? 4.0 : 8.0) - eighths : eighths;
    return uint(in_degrees ? eighths * 45.0 : eighths * 32.0 + 0.5);
}

void apply()
{
    bool l1 = arguments.x != 0u, in_degrees = arguments.y != 0u;
    uvec2 bits = uvec2(load(gx), load(gy)), sides = min(bits, 0u - bits);
#ifdef WITH_MAGNITUDE
    uint most = mask_of(magnitude) >> 1;
    store(magnitude, min(l1 ? min(sides.x, most) + sides.y : euclidean(sides), most));
#endif
#ifdef WITH_PHASE
    store(phase, phase_of(ivec2(bits), sides, in_degrees));
#endif
}

#include "backends/gles/shaders/engines/walk.glsl"
