/* The binary operators. <twinop/operator_list.h> explains the rows. */
#ifndef TWINOP_FAMILIES_BINARY_H
#define TWINOP_FAMILIES_BINARY_H

#include <twinop/families/list.h>

/* clang-format off */
#define TW_BINARY_OPERATORS(X) \
    X(ADD, add, binary, arithmetic, NUMBER, "y = a + b") \
    X(SUB, sub, binary, arithmetic, NUMBER, "y = a - b") \
    X(MUL, mul, binary, arithmetic, NUMBER, "y = a * b") \
    X(SQUARED_DIFFERENCE, squared_difference, binary, arithmetic, NUMBER, "y = (a - b)^2") \
    X(P_RELU, p_relu, binary, p_relu, NUMBER, "y = x < 0 ? x * slope : x") \
    X(MIN, min, binary, extremum, NUMBER, "y = the least of a, b, x2, ...; NaN if any is") \
    X(MAX, max, binary, extremum, NUMBER, "y = the greatest of a, b, x2, ...; NaN if any is") \
    X(DIV, div, binary, arithmetic, NUMBER, "y = a / b; integers truncate") \
    X(MOD, mod, binary, mod, NUMBER, "y = a - b * floor(a / b), or trunc with fmod=1") \
    X(POW, pow, binary, pow, NUMBER, "y = a^b") \
    X(HYPOT, hypot, binary, polar, REAL, "y = sqrt(a^2 + b^2)") \
    X(ATAN2, atan2, binary, polar, REAL, "y = the angle of the point (b, a), from -pi to pi") \
    X(AND, and, binary, bitwise, TRUTH, "y = a and b") \
    X(OR, or, binary, bitwise, TRUTH, "y = a or b") \
    X(XOR, xor, binary, bitwise, TRUTH, "y = a != b") \
    X(BITWISE_AND, bitwise_and, binary, bitwise, INTEGER, "y = a & b") \
    X(BITWISE_OR, bitwise_or, binary, bitwise, INTEGER, "y = a | b") \
    X(BITWISE_XOR, bitwise_xor, binary, bitwise, INTEGER, "y = a ^ b") \
    X(BIT_SHIFT, bit_shift, binary, bit_shift, INTEGER, "y = a << b, or a >> b") \
    X(WHERE, where, binary, where, ANY, "y = condition ? a : b, bit for bit")
/* clang-format on */

/* What becomes of an integer result that its type cannot hold. Other types take no notice. */
typedef enum tw_overflow { TW_OVERFLOW_WRAP = 0, TW_OVERFLOW_SATURATE = 1 } tw_overflow;

/* Of add, sub, mul, squared_difference, p_relu, div and pow. */
typedef struct tw_arithmetic_attrs {
    tw_overflow overflow; /* default TW_OVERFLOW_WRAP */
} tw_arithmetic_attrs;

typedef struct tw_mod_attrs {
    int64_t fmod; /* 0, the default, gives the result the sign of b; 1 that of a */
} tw_mod_attrs;

typedef enum tw_direction { TW_DIRECTION_LEFT = 0, TW_DIRECTION_RIGHT = 1 } tw_direction;

typedef struct tw_bit_shift_attrs {
    tw_direction direction; /* default TW_DIRECTION_LEFT */
} tw_bit_shift_attrs;

/* Their members of tw_op. */
#define TW_BINARY_ATTRIBUTES        \
    tw_arithmetic_attrs arithmetic; \
    tw_mod_attrs mod;               \
    tw_bit_shift_attrs bit_shift;

#endif
