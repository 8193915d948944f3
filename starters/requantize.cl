/* @op@: @formula@
 * One work-item for each element. @op@.yaml defines X, Y, and SATURATE as convert_Y_sat. */

kernel void my_@op@(global const X *x, global Y *y, long size,
    float x_scale, int x_zero, float y_scale, int y_zero)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const float value = (x[i] - x_zero) * x_scale;
    y[i] = SATURATE(rint(value / y_scale) + y_zero);
}
