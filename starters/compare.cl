/* @op@: @formula@, where true is 255
 * One work-item for each element. @op@.yaml defines T. A type that is not quantized has the
 * scale 1 and the zero point 0. */

kernel void my_@op@(global const T *as, global const T *bs, global uchar *ys, long size,
    float a_scale, int a_zero, float b_scale, int b_zero@parameters@)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const float a = (as[i] - a_zero) * a_scale;
    const float b = (bs[i] - b_zero) * b_scale;
    ys[i] = @expression@ ? 255 : 0;
}
