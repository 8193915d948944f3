// Out of place, a work-item for each element.
kernel void shift(global const float *x, global float *y, int width, long by)
{
    int column = get_global_id(0);
    size_t i = get_global_id(1) * width + column;
    if (column < width)
        y[i] = column < by ? 0 : x[i - by];
}
