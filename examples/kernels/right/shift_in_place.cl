// f16 in place, as bits. A work-group moves its row a tile at a time from the right, and all its
// items read before any writes.
kernel void shift(global ushort *x, int width, long by)
{
    x += get_group_id(0) * width;
    for (int end = width; end > 0; end -= 64) {
        int i = end - 1 - (int)get_local_id(0);
        ushort bits = i < by ? 0 : x[i - by];
        barrier(CLK_GLOBAL_MEM_FENCE);
        if (i >= 0)
            x[i] = bits;
    }
}
