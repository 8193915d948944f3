// atomic_max on keys that sort as the floats do, in the cleared output; a second launch turns them
// back. The minimum's key is inverted, so that 0 stands for "no number yet" at both ends.
kernel void gather(global const float *x, global uint *range, int size)
{
    size_t batch = get_global_id(1);
    uint least = 0, most = 0;
    for (int i = get_global_id(0); i < size; i += get_global_size(0)) {
        float value = x[batch * size + i];
        uint key = signbit(value) ? ~as_uint(value) : as_uint(value) | 0x80000000;
        if (!isnan(value)) {
            least = max(least, ~key);
            most = max(most, key);
        }
    }
    atomic_max(&range[2 * batch], least);
    atomic_max(&range[2 * batch + 1], most);
}

kernel void finish(global uint *range)
{
    size_t i = get_global_id(0);
    uint key = i % 2 ? range[i] : ~range[i];
    if (range[i])
        range[i] = key & 0x80000000 ? key & 0x7fffffff : ~key;
}
