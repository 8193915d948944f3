// 64 work-items leave the ends of a stride of each batch in scratch memory, and a second launch
// folds those. fmin and fmax drop a NaN, so a batch with no number ends with min > max.
kernel void gather(global const float *x, global float2 *parts, int size)
{
    x += get_global_id(1) * size;
    float2 ends = (float2)(INFINITY, -INFINITY);
    for (int i = get_global_id(0); i < size; i += 64)
        ends = (float2)(fmin(ends.x, x[i]), fmax(ends.y, x[i]));
    parts[get_global_id(1) * 64 + get_global_id(0)] = ends;
}

kernel void finish(global const float2 *parts, global float2 *range)
{
    parts += get_global_id(0) * 64;
    float2 ends = parts[0];
    for (int i = 1; i < 64; i++)
        ends = (float2)(fmin(ends.x, parts[i].x), fmax(ends.y, parts[i].y));
    range[get_global_id(0)] = ends.x > ends.y ? 0 : ends;
}
