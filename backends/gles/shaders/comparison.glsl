#include "backends/gles/shaders/common/ieee.glsl"

/* The element as an unsigned number of two words, in the order of the values. */
uvec2 key_of(Operand from, Operand channel, out bool ordered)
{
    ordered = true;
    if (QUANTIZED || from.fraction_bits != 0) {
        uint f = QUANTIZED ? load_quantized(from, channel) : load_float(from);
        ordered = !is_nan(f);
        return uvec2(rank_of(f), 0u);
    }
    uint bias = from.is_signed ? SIGN : 0u;
    return load_wide(from) ^ (from.bytes == 8u ? uvec2(0u, bias) : uvec2(bias, 0u));
}

/* The arguments are what to store if a is less, equal, greater, or unordered. */
void apply()
{
    bvec2 ordered;
    uvec2 p = key_of(a, a_channel, ordered.x), q = key_of(b, b_channel, ordered.y);
    uint answer = wide_less(p, q) ? arguments.x : p == q ? arguments.y : arguments.z;
    store(y, all(ordered) ? answer : arguments.w);
}

#include "backends/gles/shaders/engines/walk.glsl"
