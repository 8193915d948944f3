/* Elements of 1, 2, 4 or 8 bytes, in buffers of 32-bit words: all that ES can address.
 *
 * The host's preface (step.c) defines OPERANDS, and NAMED_OPERANDS, which declares each by name.
 * An operand is a constant, so every test of one is settled when the shader is built. */
precision highp float;
precision highp int;

struct Operand {
    int number, binding;
    uint bytes;
    bool is_signed;
    int fraction_bits; /* 0 for an integer */
};
NAMED_OPERANDS

/* ES promises four blocks, and no way to choose among them with a variable. */
layout(std430, binding = 0) buffer Block0 { uint words0[]; };
layout(std430, binding = 1) buffer Block1 { uint words1[]; };
layout(std430, binding = 2) buffer Block2 { uint words2[]; };
layout(std430, binding = 3) buffer Block3 { uint words3[]; };

/* By axis, innermost first, and then by operand. */
uniform uint strides[8 * OPERANDS];
uniform uvec4 arguments;

uint place[OPERANDS];     /* of each operand's present element, in elements */
uvec2 gathered[OPERANDS]; /* bits that are yet to be stored in one word, and their mask */
bool ends_run;            /* the present element is this invocation's last */

uint read_word(int binding, uint at)
{
    if (binding == 0)
        return words0[at];
    if (binding == 1)
        return words1[at];
    return binding == 2 ? words2[at] : words3[at];
}

/* The rest of a word is padding, or another invocation's, so a part is changed atomically. */
#define WRITE(word) \
    { if (mask == ~0u) word = bits; else { atomicAnd(word, ~mask); atomicOr(word, bits); } }

void write_word(int binding, uint at, uint bits, uint mask)
{
    if (binding == 0)
        WRITE(words0[at])
    else if (binding == 1)
        WRITE(words1[at])
    else if (binding == 2)
        WRITE(words2[at])
    else
        WRITE(words3[at])
}

uint mask_of(Operand of)
{
    return ~0u >> (32u - 8u * of.bytes);
}

/* An element of up to 4 bytes. A signed integer is extended. */
uint load(Operand from)
{
    uint start = place[from.number] * from.bytes;
    uint bits = (read_word(from.binding, start / 4u) >> (start % 4u * 8u)) & mask_of(from);
    uint sign_bit = from.is_signed ? 1u << (8u * from.bytes - 1u) : 0u;
    return (bits ^ sign_bit) - sign_bit;
}

void store(Operand to, uint bits)
{
    uint start = place[to.number] * to.bytes, next = start + strides[to.number] * to.bytes;
    if (to.bytes == 4u) {
        write_word(to.binding, start / 4u, bits, ~0u);
        return;
    }
    gathered[to.number] |= uvec2(bits & mask_of(to), mask_of(to)) << (start % 4u * 8u);
    if (ends_run || next / 4u != start / 4u) {
        write_word(to.binding, start / 4u, gathered[to.number].x, gathered[to.number].y);
        gathered[to.number] = uvec2(0u);
    }
}

/* An element of any size, as its low and high words. */
uvec2 load_wide(Operand from)
{
    if (from.bytes < 8u)
        return uvec2(load(from), 0u);
    uint at = 2u * place[from.number];
    return uvec2(read_word(from.binding, at), read_word(from.binding, at + 1u));
}

void store_wide(Operand to, uvec2 bits)
{
    if (to.bytes < 8u) {
        store(to, bits.x);
        return;
    }
    write_word(to.binding, 2u * place[to.number], bits.x, ~0u);
    write_word(to.binding, 2u * place[to.number] + 1u, bits.y, ~0u);
}

/* Whether one unsigned number of two words is less than another. */
bool wide_less(uvec2 p, uvec2 q)
{
    return p.y == q.y ? p.x < q.x : p.y < q.y;
}
