/* The binary operators on integers. */
#include "reference/binary.h"

/* Holds the exact sum or product of any two elements. */
__extension__ typedef __int128 exact;

static bool saturates(const ref_call *call)
{
    return call->op.arithmetic.overflow == TW_OVERFLOW_SATURATE;
}

/* The element that stands for a result. */
static exact fit(const ref_call *call, exact value)
{
    ref_type type = call->in[0].type;
    if (saturates(call))
        return value < type->min ? type->min : value > type->max ? type->max : value;
    return ref_integer(type, (uint64_t)value & ref_mask(type));
}

static exact power_of(const ref_call *call, exact base, int64_t exponent)
{
    if (base == 1 || base == -1)
        return exponent % 2 ? base : 1;
    if (exponent < 0)
        return 0;
    if (exponent == 0)
        return 1;
    const exact root = power_of(call, base, exponent / 2), square = fit(call, root * root);
    return exponent % 2 ? fit(call, square * base) : square;
}

/* The bits that come in are 0, or from the left copies of the sign. */
static exact shifted(const ref_call *call, exact a, exact count)
{
    const int width = 8 * (int)call->in[0].type->bytes;
    const exact factor = (exact)1 << (count < 0 || count > width ? width : count);
    if (call->op.bit_shift.direction == TW_DIRECTION_LEFT)
        return a * factor;
    return a / factor - (a % factor < 0);
}

static exact value_of(const ref_call *call, exact a, exact b)
{
    switch (call->op.code) {
    case TW_ADD:
        return fit(call, a + b);
    case TW_SUB:
        return fit(call, a - b);
    case TW_MUL:
        return fit(call, a * b);
    case TW_SQUARED_DIFFERENCE: {
        const exact distance = fit(call, a > b ? a - b : b - a);
        return fit(call, distance * distance);
    }
    case TW_P_RELU:
        return a < 0 ? fit(call, a * b) : a;
    case TW_DIV:
        return b ? fit(call, a / b) : 0;
    case TW_MOD:
        return !b ? 0 : call->op.mod.fmod ? a % b : (a % b + b) % b;
    case TW_POW:
        return power_of(call, a, (int64_t)b);
    case TW_BIT_SHIFT:
        return shifted(call, a, b);
    case TW_BITWISE_AND:
        return a & b;
    case TW_BITWISE_OR:
        return a | b;
    default:
        return a ^ b;
    }
}

/* The real power, cast to the base's type. Our kernel raises it by up to 2^-18 first, which makes a
 * small whole result exact. A base that is rounded to f32 moves it by `exponent` roundings. */
static void put_other_power(ref_call *call, int64_t index, double base, double exponent)
{
    ref_output *y = &call->out[0];
    const double power = pow(base, exponent);
    y->rounding = REF_DOWN;
    ref_put(y, index, trunc(power));
    if (call->flushes && ref_is_subnormal(exponent))
        ref_allow_flushed(y, index, 1);
    if (!isfinite(power) || power == 0 || (call->strict && power == trunc(power) && power < 0x1p17))
        return;
    const double roundings = 65 + ((float)base == base ? 0 : fabs(exponent));
    ref_allow_error(y, index, power,
                    roundings * REF_UNIT * power +
                        (call->strict ? 0 : ref_error_through_log(power)));
}

void ref_put_integer_pair(ref_call *call, int64_t index, int64_t in_a, int64_t in_b)
{
    const ref_tensor *a = &call->in[0], *b = &call->in[1];
    const double real_b = ref_number(b, in_b);
    if (b->type->is_float && !(real_b == trunc(real_b) && fabs(real_b) < 0x1p31)) {
        put_other_power(call, index, ref_number(a, in_a), real_b);
        return;
    }
    const exact y = value_of(call, ref_whole(a, in_a),
                             b->type->is_float ? (int64_t)real_b : ref_whole(b, in_b));
    ref_put_bits(&call->out[0], index, (uint64_t)y);
}
