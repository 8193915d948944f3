#include "backends/gles/shaders/common/ieee.glsl"

void apply()
{
    store_float(y, load_quantized(x, channel));
}

#include "backends/gles/shaders/engines/walk.glsl"
