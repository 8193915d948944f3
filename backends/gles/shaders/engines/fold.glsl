/* One level of a reduction: each invocation combines a few `terms` along one axis into a pair of
 * words, and the host repeats that on the pairs until one is left. So no loop is long, which
 * llvmpipe would cut short, and no sum is deep.
 *
 * The family gives NOTHING, `term` (the pair for an element), `combine`, and `conclude`, which sees
 * the last pair. `term` and `conclude` get what its `context` returns. walk.glsl must follow. */

uniform uvec4 level; /* the axis's length before and after, its stride, and whether this is all */

void apply()
{
    uvec2 pair = NOTHING, known = context();
    for (uint i = place[part.number]; i < level.x; i += level.y) {
        pair = combine(pair, terms.bytes == 8u ? load_wide(terms) : term(load_float(terms), known));
        place[terms.number] += level.y * level.z;
    }
    store_wide(folded, level.w != 0u ? conclude(pair, known) : pair);
}
