#include "backends/gles/shaders/common/access.glsl"

void apply()
{
    store_wide(y, load_wide(x));
}

#include "backends/gles/shaders/engines/walk.glsl"
