#include "backends/gles/shaders/common/ieee.glsl"

void apply()
{
    int least = int(arguments.x), most = int(arguments.y);
    uvec2 scale_and_zero = load_wide(channel);
    uint quotient = divide(load_float(x), scale_and_zero.x);
    /* Past 2^20 steps every type has saturated. */
    uint size = is_nan(quotient) ? 0u : min(size_of(quotient), floatBitsToUint(1048576.0));
    int steps = int(roundEven(uintBitsToFloat((quotient & SIGN) | size)));
    store(y, uint(clamp(steps + int(scale_and_zero.y), least, most)));
}

#include "backends/gles/shaders/engines/walk.glsl"
