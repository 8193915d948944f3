/* @op@: @formula@
 * One work-item for each element of y. @op@.yaml defines INDEX.
 * The `length` elements along the axis lie `step` apart, and there are `count` indices. */

kernel void my_@op@(global const float *x, global const INDEX *indices, global float *y,
    long size, long length, long step, long count)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const long given = indices[i / step % count], index = given < 0 ? given + length : given;
    const long outer = i / step / count;
    y[i] = index < 0 || index >= length ? 0.0f : x[(outer * length + index) * step + i % step];
}
