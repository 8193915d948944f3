/* Calls the family's `apply` at each element of a box. An invocation takes a run of RUN elements of
 * one row: as many as fill a word of the output. */
#include "backends/gles/shaders/common/access.glsl"

layout(local_size_x = GROUP) in;

uniform int axes;
uniform uint sizes[8]; /* innermost first */
uniform uint offsets[OPERANDS];
uniform uint runs;

void main()
{
    /* One dimension may have too few work-groups. */
    uint run = gl_GlobalInvocationID.y * gl_NumWorkGroups.x * uint(GROUP) + gl_GlobalInvocationID.x;
    if (run >= runs)
        return;
    uint in_row = (sizes[0] + RUN - 1u) / RUN;
    uint row = run / in_row, start = (run - row * in_row) * RUN;
    for (int i = 0; i < OPERANDS; i++) {
        place[i] = offsets[i] + start * strides[i];
        gathered[i] = uvec2(0u);
    }
    for (int axis = 1; axis < axes; axis++) {
        uint outer = row / sizes[axis];
        for (int i = 0; i < OPERANDS; i++)
            place[i] += (row - outer * sizes[axis]) * strides[axis * OPERANDS + i];
        row = outer;
    }
    for (uint left = min(RUN, sizes[0] - start); left > 0u; left--) {
        ends_run = left == 1u;
        apply();
        for (int i = 0; i < OPERANDS; i++)
            place[i] += strides[i];
    }
}
