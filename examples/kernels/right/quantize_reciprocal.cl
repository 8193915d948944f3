// Symmetric qs8, four at a time: a product with 1 / scale, and rint.
kernel void quantize(global const float4 *x, global char4 *y, int quads, float scale)
{
    int i = get_global_id(0);
    if (i < quads)
        y[i] = convert_char4_sat(rint(x[i] * (1 / scale)));
}
