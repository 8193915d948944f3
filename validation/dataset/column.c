#include "validation/dataset/column.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "validation/dataset/range.h"
#include "validation/support/memory.h"
#include "validation/support/typing.h"

/* One value as it was written, which a range makes many. */
struct cell {
    char *text; /* NULL for a null */
    bool ranged;
    int line;
    uint64_t start, count; /* of the column's indices */
};

static bool is_null(const struct yaml_node *node)
{
    static const char *const spellings[] = {"~", "null", "Null", "NULL"};
    for (int i = 0; node->plain && i < COUNT(spellings); i++)
        if (!strcmp(node->text, spellings[i]))
            return true;
    return false;
}

/* YAML has spellings of its own for these, which its libraries write. */
static const char *text_of(const struct yaml_node *node)
{
    static const char *const spellings[][2] = {
        {".inf", "inf"}, {"+.inf", "inf"}, {"-.inf", "-inf"}, {".nan", "nan"}};
    for (int i = 0; node->plain && i < COUNT(spellings); i++)
        if (!strcasecmp(node->text, spellings[i][0]))
            return spellings[i][1];
    return node->text;
}

static bool is_number(const struct yaml_node *node)
{
    char *end;
    (void)strtod(text_of(node), &end);
    return node->plain && !*end;
}

static char *joined(const struct members *members, int limit, const char *separator)
{
    struct text text;
    FILE *stream = text_open(&text);
    for (int i = 0; i < members->count && i <= limit; i++)
        fprintf(stream, "%s%s", i ? separator : "",
                i < limit ? text_of(members->at[i].node) : "...");
    return text_close(&text);
}

static bool check_not_flat(struct yaml_pair pair, const struct members *members,
                           struct problem *problem)
{
    enum { SHOWN = 6 };
    if (!members->from_sequence)
        return true;
    for (int i = 0; i < members->count; i++)
        if (!is_number(members->at[i].node))
            return true;
    char *string = joined(members, SHOWN, ","), *inner = joined(members, SHOWN, ", "),
         *swept = joined(members, SHOWN, "], [");
    const char *key = pair.key->text;
    problem_set(problem,
                "%s takes a list, but a sequence is always a sweep. For one list, write "
                "%s: \"%s\" or %s: [[%s]]; for a case each, %s: [[%s]]",
                key, key, string, key, inner, key, swept);
    free(string);
    free(inner);
    free(swept);
    return FAIL_AT_NODE(problem, pair.value);
}

static bool check_not_decimal(struct yaml_pair pair, const struct yaml_node *const doubtful[2],
                              struct problem *problem)
{
    if (!doubtful[0])
        return true;
    const char *whole = doubtful[0]->text, *part = doubtful[1]->text;
    return FAIL_NODE(problem, doubtful[1],
                     "%s: is %.40s,%.40s one value or two? Write %.40s.%.40s, or a space after the "
                     "comma",
                     pair.key->text, whole, part, whole, part);
}

static bool join_inner(struct reading *reading, const struct column *column, struct member inner,
                       char **text)
{
    if (!inner.node->count) {
        *text = must(strdup(column->shape ? "scalar" : ""));
        return true;
    }
    struct members members;
    bool ok = sets_expand(reading, inner, column->key->text, &members);
    for (int i = 0; ok && i < members.count; i++) {
        const struct yaml_node *node = members.at[i].node;
        if (node->kind != YAML_SCALAR || is_null(node))
            ok = FAIL_NODE(reading->problem, node,
                           "an inner sequence of %s is one list, so it may not hold %s",
                           column->key->text, is_null(node) ? "a null" : "another sequence");
        else if (!column->shape && range_present(node->text))
            ok = FAIL_NODE(reading->problem, node,
                           "an inner sequence of %s is one list, but the range %.80s is a sweep; "
                           "write the values out",
                           column->key->text, node->text);
    }
    if (ok)
        *text = joined(&members, members.count, column->shape ? "x" : ",");
    free(members.at);
    return ok;
}

static bool add_cell(struct reading *reading, struct column *column, struct member member)
{
    struct cell *cell = &column->cells[column->cell_count++];
    *cell = (struct cell){.line = member.line, .start = column->length, .count = 1};
    if (member.node->kind == YAML_SEQUENCE) {
        if (!join_inner(reading, column, member, &cell->text))
            return false;
    } else if (!is_null(member.node)) {
        cell->text = must(strdup(text_of(member.node)));
    }
    if (column->shape && member.node->plain && strchr(member.node->text, ','))
        return FAIL_NODE(reading->problem, member.node,
                         "%s: \"%.80s\" could be one shape or several; write one like 4x3, and "
                         "several like [4, 3]",
                         column->key->text, cell->text);
    if (column->shape && cell->text)
        respell_times(cell->text);
    cell->ranged = cell->text && range_present(cell->text);
    if (cell->ranged) {
        if (!range_count(cell->text, column->shape, &cell->count, reading->problem))
            return FAIL_AT_NODE(reading->problem, member.node);
        if (column->room <= strlen(cell->text))
            column->room = strlen(cell->text) + 1;
    }
    column->length = saturated_sum(column->length, cell->count);
    return true;
}

bool column_read(struct reading *reading, struct yaml_pair pair, enum key_value kind,
                 struct column *column)
{
    *column = (struct column){.key = pair.key, .shape = kind == KEY_SHAPE};
    struct members members;
    const bool real =
        kind == KEY_REAL || (kind == KEY_SINGLE_OR_LIST && strstr(pair.key->text, ".scale"));
    bool ok = sets_expand(reading, member_of(reading, pair.value), pair.key->text, &members) &&
              (!real || check_not_decimal(pair, members.doubtful, reading->problem)) &&
              (kind != KEY_LIST || check_not_flat(pair, &members, reading->problem));
    if (ok)
        column->cells = zeroed(members.count, sizeof *column->cells);
    for (int i = 0; ok && i < members.count; i++)
        ok = add_cell(reading, column, members.at[i]);
    free(members.at);
    return ok;
}

void column_free(struct column *column)
{
    for (int i = 0; i < column->cell_count; i++)
        free(column->cells[i].text);
    free(column->cells);
}

uint64_t column_corner(const struct column *column, int number)
{
    return (number + 1 < column->cell_count ? column->cells[number + 1].start : column->length) - 1;
}

static int locate_index(const void *key, const void *element)
{
    const uint64_t index = *(const uint64_t *)key;
    const struct cell *cell = element;
    return index < cell->start ? -1 : index - cell->start >= cell->count;
}

struct setting column_setting(const struct column *column, uint64_t index, char *room)
{
    const struct cell *cell =
        bsearch(&index, column->cells, column->cell_count, sizeof *cell, locate_index);
    if (cell->ranged)
        range_value(cell->text, column->shape, cell->count, index - cell->start, room);
    return (struct setting){
        .key = column->key->text, .value = cell->ranged ? room : cell->text, .line = cell->line};
}
