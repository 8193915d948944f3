/* The host has moved x back by the distance, so its place means nothing in the first columns. */
#include "backends/gles/shaders/common/access.glsl"

void apply()
{
    uint by = arguments.x;
    store_wide(y, place[column.number] < by ? uvec2(load_wide(channel).y, 0u) : load_wide(x));
}

#include "backends/gles/shaders/engines/walk.glsl"
