/* A parsed expression, as the parser hands it to the evaluator. */
#ifndef VALIDATION_EXPRESSION_TREE_H
#define VALIDATION_EXPRESSION_TREE_H

#include "validation/dataset/expression.h"

/* The operations of two operands, with C's precedence; a function has none. Where one spelling
 * starts another, the longer comes first. */
#define BINARY_OPERATIONS(X)   \
    X(OR, "||", 1)             \
    X(AND, "&&", 2)            \
    X(BIT_OR, "|", 3)          \
    X(BIT_XOR, "^", 4)         \
    X(BIT_AND, "&", 5)         \
    X(EQUAL, "==", 6)          \
    X(UNEQUAL, "!=", 6)        \
    X(SHIFT_LEFT, "<<", 8)     \
    X(SHIFT_RIGHT, ">>", 8)    \
    X(AT_MOST, "<=", 7)        \
    X(AT_LEAST, ">=", 7)       \
    X(LESS, "<", 7)            \
    X(GREATER, ">", 7)         \
    X(ADD, "+", 9)             \
    X(SUBTRACT, "-", 9)        \
    X(MULTIPLY, "*", 10)       \
    X(DIVIDE, "/", 10)         \
    X(REMAINDER, "%", 10)      \
    X(CEIL_DIV, "ceil_div", 0) \
    X(ROUND_UP, "round_up", 0) \
    X(MIN, "min", 0)           \
    X(MAX, "max", 0)

#define OPERATION_CODE(code, spelling, precedence) DO_##code,
enum operation {
    BINARY_OPERATIONS(OPERATION_CODE) DO_LITERAL,
    DO_NAME, /* its operand, if it has one, is the subscript */
    DO_NEGATE,
    DO_PLUS,
    DO_NOT,
    DO_COMPLEMENT,
    DO_CHOOSE
};
#undef OPERATION_CODE

struct expression {
    enum operation operation;
    const char *spelling; /* of an operator or function */
    char *name;
    struct value literal;
    struct expression *operands[3];
    int height;
};

#endif
