/* A pair is the ranks of the least and the greatest number, and at last those numbers. */
#include "backends/gles/shaders/common/ieee.glsl"

const uvec2 NOTHING = uvec2(~0u, 0u);

uvec2 context()
{
    return uvec2(0u);
}

uvec2 term(uint f, uvec2 known)
{
    return is_nan(f) ? NOTHING : uvec2(rank_of(f));
}

uvec2 combine(uvec2 p, uvec2 q)
{
    return uvec2(min(p.x, q.x), max(p.y, q.y));
}

uvec2 conclude(uvec2 pair, uvec2 known)
{
    return pair == NOTHING ? uvec2(0u) : uvec2(from_rank(pair.x), from_rank(pair.y));
}

#include "backends/gles/shaders/engines/fold.glsl"
#include "backends/gles/shaders/engines/walk.glsl"
