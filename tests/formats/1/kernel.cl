kernel void stage(global const T *x, global T *tmp, local T *cell, float factor)
{
    cell[0] = x[get_global_id(0)] * factor;
    tmp[get_global_id(0)] = cell[0];
}

kernel void finish(global const T *tmp, global T *y, int count)
{
    if (get_global_id(0) < count)
        y[get_global_id(0)] += tmp[get_global_id(0)];
}
