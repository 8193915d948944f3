// f16 and bf16 as integers, with no float arithmetic. Past the bits of infinity lie the NaNs.
int ordinal(ushort bits)
{
    return bits & 0x8000 ? -(bits & 0x7fff) : bits;
}

kernel void compare(global const ushort *a, global const ushort *b, global uchar *y, int count,
                    int infinity)
{
    int i = get_global_id(0);
    if (i >= count)
        return;
    bool ordered = max(a[i] & 0x7fff, b[i] & 0x7fff) <= infinity;
    y[i] = ordered && ordinal(a[i]) < ordinal(b[i]) ? 255 : 0;
}
