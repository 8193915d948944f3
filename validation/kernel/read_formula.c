/* The expressions of a `kernel` block, and what they speak of. */
#include <stdlib.h>

#include "validation/case/lookup.h"
#include "validation/dataset/expression_tree.h"
#include "validation/kernel/reading.h"
#include "validation/support/memory.h"

/* Every name is checked here, since a branch that no case takes could hide a misspelt one. */
static bool note_names(const struct kernel_reading *reading, const struct expression *node,
                       bool passed)
{
    struct user_kernel *kernel = reading->kernel;
    struct name name;
    if (node->operation == DO_NAME) {
        if (!name_read(reading->op, node->name, node->operands[0], &name, reading->problem))
            return false;
        const uint32_t bit = 1U << name.number;
        if (name.property == PROPERTY_ATTRIBUTE || name.property == PROPERTY_LIST_SIZE)
            kernel->names.attributes |= bit;
        if (name.property == PROPERTY_DTYPE || name.property == PROPERTY_CTYPE ||
            name.property == PROPERTY_BYTES)
            kernel->names.dtypes |= bit;
        if (name.property == PROPERTY_SCALE)
            kernel->names.scales |= bit;
        if (name.property == PROPERTY_ZERO)
            kernel->names.zeros |= bit;
        if (name.property == PROPERTY_OFFSET && passed)
            kernel->names.offsets |= bit;
    }
    for (int i = 0; i < COUNT(node->operands); i++)
        if (node->operands[i] && !note_names(reading, node->operands[i], passed))
            return false;
    return true;
}

/* Takes the text over. */
static bool parse(const struct kernel_reading *reading, char *text, const struct yaml_node *node,
                  const char *what, bool passed, struct formula *formula)
{
    *formula = (struct formula){.text = text, .line = node->line};
    return (expression_parse(text, &formula->tree, reading->problem) &&
            note_names(reading, formula->tree, passed)) ||
           FAIL_AT(reading->problem, "%s:%d: %s", node->file, node->line, what);
}

bool formula_read(const struct kernel_reading *reading, const struct yaml_node *node,
                  const char *what, bool passed, struct formula *formula)
{
    return yaml_expect(node, YAML_SCALAR, what, reading->problem) &&
           parse(reading, must(strdup(node->text)), node, what, passed, formula);
}

bool list_name_read(const struct kernel_reading *reading, const struct yaml_node *node,
                    struct formula *formula)
{
    struct name name;
    if (!yaml_expect(node, YAML_SCALAR, "longs", reading->problem))
        return false;
    *formula = (struct formula){.text = must(strdup(node->text)), .line = node->line};
    if (!name_read(reading->op, node->text, true, &name, reading->problem))
        return FAIL_AT(reading->problem,
                       "%s:%d: longs takes a list, like x.shape, x.stride or an attribute",
                       node->file, node->line);
    if (name.property == PROPERTY_ATTRIBUTE)
        reading->kernel->names.attributes |= 1U << name.number;
    return true;
}

static struct option_piece *add_piece(struct user_kernel *kernel, const char *text, size_t length)
{
    kernel->pieces =
        resized(kernel->pieces, (size_t)kernel->piece_count + 1, sizeof *kernel->pieces);
    struct option_piece *piece = &kernel->pieces[kernel->piece_count++];
    *piece = (struct option_piece){.text = must(strndup(text, length))};
    for (char *at = piece->text; (at = strpbrk(at, "\t\r\n"));)
        *at = ' ';
    return piece;
}

bool options_pieces_read(const struct kernel_reading *reading, const struct yaml_node *node)
{
    for (int i = 0; i < yaml_length(node); i++) {
        const struct yaml_node *item = yaml_item(node, i);
        if (!yaml_expect(item, YAML_SCALAR, "options", reading->problem))
            return false;
        const char *text = item->text;
        for (const char *open = NULL; (open = strstr(text, "${"));) {
            const char *close = strchr(open, '}');
            if (!close)
                return FAIL_NODE(reading->problem, item, "options: a ${ has no }");
            struct option_piece *piece = add_piece(reading->kernel, text, (size_t)(open - text));
            if (!parse(reading, must(strndup(open + 2, (size_t)(close - open - 2))), item,
                       "options", true, &piece->value))
                return false;
            text = close + 1;
        }
        add_piece(reading->kernel, text, strlen(text));
        add_piece(reading->kernel, " ", 1);
    }
    return true;
}
