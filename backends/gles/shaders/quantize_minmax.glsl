#include "backends/gles/shaders/common/ieee.glsl"

void apply()
{
    uint value = load(x), low = load(least), high = load(most);
    if (rank_of(low) == rank_of(high) && !is_nan(low)) {
        low = 0u;
        high = ONE;
    }
    uint width = subtract(high, low);
    if (is_infinite(width)) {
        value = scaled(value, -1);
        low = scaled(low, -1);
        width = subtract(scaled(high, -1), low);
    }
    uint share = divide(subtract(value, low), width);
    /* The bits of a NaN, and of a negative number, lie above those of infinity. */
    store(y, share > INFINITE ? 0u : share >= ONE ? 255u : uint(uintBitsToFloat(share) * 256.0));
}

#include "backends/gles/shaders/engines/walk.glsl"
