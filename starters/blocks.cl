/* @op@: @formula@
 * One work-item for each element. @image@ is the image, and the other has its blocks as channels. */

kernel void my_@op@(global const float *x, global float *y, long size,
    long channels, long height, long width, long block, int crd)
{
    const long i = get_global_id(0);
    if (i >= size)
        return;
    const long w = i % width, h = i / width % height;
    const long c = i / width / height % channels, n = i / width / height / channels;
    const long place = h % block * block + w % block, places = block * block;
    const long depth = crd ? c * places + place : place * channels + c;
    const long plane = n * channels * places + depth;
    const long deep = (plane * (height / block) + h / block) * (width / block) + w / block;
    @move@;
}
