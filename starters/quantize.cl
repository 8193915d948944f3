/* @op@: @formula@
 * One work-item for each element. @op@.yaml defines T, and SATURATE as convert_T_sat.
 * Each run of `channel_size` elements has a scale and a zero point; per tensor there is one run. */

kernel void my_@op@(global const float *x, global T *y, long size,
    global const float *scales, global const int *zeros, long channels, long channel_size@parameters@)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const long channel = i / channel_size % channels;
    const float steps = isnan(x[i]) ? 0.0f : rint(x[i] / scales[channel]);
    y[i] = SATURATE(steps + zeros[channel]);
}
